import Foundation
import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigTestSupport

/// What the agreement tests cannot reach: streams, parameters, and values that no bytes decode to.
@Suite struct FixtureAPITests {
  private func fault(_ encode: () throws -> [UInt8]) -> String? {
    #expect(throws: EncodeError.self) { try encode() }.map { "\($0.code) \($0.path)" }
  }

  @Test func chunkingChangesNothing() throws {
    let type = try #require(
      GeneratedSpec.all.first { $0.schema.name == "Tour" }?.schema.type(named: "Frame"))
    var (sampler, random) = (
      Sampler(Interpreter(TypeReference(type, version: 0)), seed: 1), SeededGenerator(seed: 2)
    )
    let samples = (0..<20).compactMap { _ in sampler.next()?.bytes }
    let expected = try samples.map { try Tour.Frame(decoding: $0, version: .v1) }
    #expect(expected.count == 20)
    for largest in [1, 2, 7, 20, 1000] {
      var (decoder, frames) = (WireStreamDecoder<Tour.Frame>(version: .v1), [Tour.Frame]())
      var rest = ArraySlice(samples.joined())
      while !rest.isEmpty {
        let chunk = rest.prefix(Int.random(in: 1...largest, using: &random))
        rest.removeFirst(chunk.count)
        decoder.append(chunk)
        while let frame = try decoder.next() { frames.append(frame) }
      }
      #expect(frames == expected)
      #expect(decoder.pendingByteCount == 0)
    }
  }

  @Test func aStreamPicksUpAfterNoiseAndRefusesAnOversizedClaim() {
    var decoder = WireStreamDecoder<Frames.TotalLength>(maximumSize: 10)
    decoder.append(hex("00 aa55ff aa55 08 01 2c01 be06"))
    var (codes, frames) = ([ErrorCode](), [Frames.TotalLength]())
    for _ in 0..<10 {
      do { if let frame = try decoder.next() { frames.append(frame) } } catch {
        codes.append(error.code)
      }
    }
    #expect(codes == [.wrongConstant])
    #expect(frames == [Frames.TotalLength(body: .set(level: 300))])
  }

  @Test func aDamagedLengthDoesNotStallAStream() {
    func count<Message: SelfDelimitingMessage>(_: Message.Type) -> Int
    where Message.Version == Frames.Version {
      var decoder = WireStreamDecoder<Message>()
      decoder.append(hex("42 ff7f" + String(repeating: "42 0100 00", count: 3)))
      return (0..<20).compactMap { _ in try? decoder.next() }.count
    }
    #expect(count(Frames.Bounded.self) == 3)
    #expect(count(Frames.Limited.self) == 3)
  }

  @Test func parametersComeFromTheCaller() throws {
    let entry = try Frames.Entry(decoding: hex("0901 aabb"), size: 2, wide: true)
    #expect(entry == Frames.Entry(handle: 265, value: [0xAA, 0xBB]))
    #expect(try entry.encoded(size: 2, wide: true) == hex("0901 aabb"))
    #expect(fault { try entry.encoded(size: 2) } == "out-of-range handle")
    #expect(fault { try entry.encoded(size: 3, wide: true) } == "out-of-range value")
    #expect(throws: DecodeError.self) { try Frames.Told(decoding: hex("00 0a"), strict: true) }
    #expect(try Frames.Told(decoding: hex("01 0a"), strict: false, kind: .long) == .b(extra: 10))
  }

  @Test func aValueThatWouldDecodeDifferentlyIsRefused() throws {
    let strings = try Frames.Strings(decoding: hex("574a 4f4b 61000000 62632020 6400 650d0a 0000"))
    let changes: [(WritableKeyPath<Frames.Strings, String>, String, String)] = [
      (\.padded, "a\0", "ambiguous-value padded"), (\.padded, "abcde", "too-large padded"),
      (\.spaced, "b ", "ambiguous-value spaced"), (\.ended, "\0", "ambiguous-value ended"),
      (\.line, "\r\n", "ambiguous-value line"), (\.exact, "ok", "invalid-format exact"),
    ]
    for (field, text, expected) in changes {
      var changed = strings
      changed[keyPath: field] = text
      #expect(fault { try changed.encoded() } == expected)
    }
    #expect(fault { try Frames.Optionals(b: 1, note: "").encoded() } == "ambiguous-value ")
    #expect(fault { try Frames.Optionals(a: 1, note: "x").encoded() } == "ambiguous-value ")
    #expect(
      fault { try Frames.Readings(all: [.unknown(tag: 9, bytes: []), .battery(1)]).encoded() }
        == "ambiguous-value all")
    #expect(fault { try Frames.Sniffed.other([1, 2]).encoded() } == "ambiguous-value other")
    #expect(
      fault { try Frames.Body.unknown(tag: 1, bytes: []).encoded() } == "out-of-range $unknown.tag")
    #expect(
      fault { try Documents.Told.short(id: 1, name: "n").encoded() } == "ambiguous-value short")
    #expect(fault { try Documents.Colour.unknown("RED").encoded() } == "ambiguous-value ")
    #expect(
      fault { try Documents.Reply(status: 200, id: "a\r\nb: c").encoded() } == "ambiguous-value ")
    #expect(
      fault { try Documents.Presence(null: 1, wider: 1, unknownKeys: ["author": 1]).encoded() }
        == "duplicate-key $unknown")
  }

  @Test func aRecursiveValueStopsAtTheDepthLimit() throws {
    func chain(_ depth: Int) -> Documents.Chain {
      Documents.Chain(value: 0, next: depth > 1 ? chain(depth - 1) : nil)
    }
    #expect(try Documents.Chain(decoding: chain(128).encoded()) == chain(128))
    #expect(#expect(throws: EncodeError.self) { try chain(129).encoded() }?.code == .tooDeep)
    let endless = String(repeating: #"{"next":"#, count: 100_000)
    #expect(
      #expect(throws: DecodeError.self) { try Documents.Chain(decoding: endless.utf8) }?.code
        == .tooDeep)
  }

  /// The texts are what the first release stored, with the compiler's own conformance.
  @Test(arguments: [
    (
      MedicalFloat.number(mantissa: -365, exponent: -1),
      #"{"number":{"exponent":-1,"mantissa":-365}}"#
    ),
    (.infinity, #"{"infinity":{}}"#), (.negativeInfinity, #"{"negativeInfinity":{}}"#),
    (.notANumber, #"{"notANumber":{}}"#), (.notAtThisResolution, #"{"notAtThisResolution":{}}"#),
    (.reserved, #"{"reserved":{}}"#),
  ])
  func aStoredMedicalFloatKeepsItsForm(_ value: MedicalFloat, _ text: String) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    #expect(String(decoding: try encoder.encode(value), as: UTF8.self) == text)
    #expect(try JSONDecoder().decode(MedicalFloat.self, from: Data(text.utf8)) == value)
  }

  @Test(arguments: [
    "{}", #"{"infinity":7}"#, #"{"number":{"mantissa":1,"exponent":2},"reserved":{}}"#,
  ])
  func aDamagedMedicalFloatIsRefused(_ text: String) {
    #expect(throws: DecodingError.self) {
      try JSONDecoder().decode(MedicalFloat.self, from: Data(text.utf8))
    }
  }

  @Test func optedInTypesAreHashableAndCodable() throws {
    let value = Documents.Presence(
      at: WireDate(seconds: 5), null: nil, wider: 7, anything: ["a": [1, .null]],
      unknownKeys: ["x": 0.1])
    #expect(
      try JSONDecoder().decode(Documents.Presence.self, from: JSONEncoder().encode(value)) == value)
    #expect(Set([value, value]).count == 1)
  }
}
