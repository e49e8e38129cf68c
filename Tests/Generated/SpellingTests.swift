import Testing
import WirejigCore
import WirejigTestSupport

/// What generated code does with codings, recursion and computed values, beyond agreeing with the
/// interpreter.
@Suite struct SpellingTests {
  private func fault(_ encode: () throws -> [UInt8]) -> String? {
    #expect(throws: EncodeError.self) { try encode() }.map { "\($0.code) \($0.path)" }
  }

  @Test(arguments: [1, 2, 5, 100])
  func aStreamLosesOnlyTheBadStuffedFrame(chunkSize: Int) {
    let wire = hex("7e 01 01 7e  7e 7d5e 7d5e 7e  7e 02 09 04 04 7e  7e 7e 03 03 7e")
    var decoder = WireStreamDecoder<Spellings.Escaped>(version: .v1)
    var (frames, codes) = ([[UInt8]](), [ErrorCode]())
    for start in stride(from: 0, to: wire.count, by: chunkSize) {
      decoder.append(wire[start...].prefix(chunkSize))
      for _ in 0..<10 {
        do { if let frame = try decoder.next() { frames.append(frame.value.data) } } catch {
          codes.append(error.code)
        }
      }
    }
    #expect(frames == [[1], [0x7E], [3]])
    #expect(codes == [.badChecksum])
  }

  @Test(arguments: [1, 3, 100]) func aStrayDelimiterCostsNoFrame(chunkSize: Int) {
    func values<Message: SelfDelimitingMessage>(_: Message.Type, _ wire: [UInt8]) -> [Message]
    where Message.Version == Spellings.Version {
      var decoder = WireStreamDecoder<Message>(version: .v1)
      return stride(from: 0, to: wire.count, by: chunkSize).flatMap { start in
        decoder.append(wire[start...].prefix(chunkSize))
        return (0..<10).compactMap { _ in try? decoder.next() }
      }
    }
    #expect(
      values(Spellings.Blocks.self, hex("00 00 03 01 01 00  09 00 00 03 02 01 00")).map(\.value)
        == [[0x101], [0x102]])
    #expect(
      values(Spellings.Flagged.self, hex("05 7e 01 01 7e  7e 09 7e  7e 02 02 7e")).map(\.value.data)
        == [[1], [2]])
  }

  @Test func anErrorInsideACodingHasTheOffsetOfTheWire() {
    let error = #expect(throws: DecodeError.self) {
      try Spellings.Escaped(decoding: hex("7e 7d5e 7d5d 00 7e"), version: .v1)
    }
    #expect(error.map { "\($0.code) \($0.path) \($0.offset)" } == "bad-checksum sum 5")
  }

  @Test func aBodyLargerThanTheStackBufferSurvives() throws {
    let frame = Spellings.Blocks(value: (0..<5000).map { UInt16($0 % 300) })
    #expect(try Spellings.Blocks(decoding: frame.encoded(version: .v1), version: .v1) == frame)
  }

  @Test func recursionStopsAtItsLimit() throws {
    func tree(_ depth: Int) -> Spellings.Node {
      depth == 0 ? .leaf(0) : .pair(left: tree(depth - 1), right: .leaf(0))
    }
    #expect(try Spellings.Node(decoding: tree(32).encoded(version: .v1), version: .v1) == tree(32))
    #expect(
      #expect(throws: EncodeError.self) { try tree(33).encoded(version: .v1) }?.code == .tooDeep)
    let error = #expect(throws: DecodeError.self) {
      try Spellings.Node(decoding: [UInt8](repeating: 1, count: 100_000), version: .v1)
    }
    #expect(error.map { "\($0.code) \($0.offset)" } == "too-deep 33")
  }

  @Test func whatTheWireCannotHoldIsRefused() throws {
    let v1 = Spellings.Version.v1
    let steep = Spellings.Track(start: 0, offsets: [0, 200], points: [])
    #expect(fault { try steep.encoded(version: v1) } == "out-of-range offsets[1]")
    let mixed = Spellings.Samples(samples: [.small(1), .large(1)])
    #expect(fault { try mixed.encoded(version: v1) }?.hasSuffix("samples[1]") == true)
    #expect(
      fault { try Spellings.Cells(value: ["a,b"]).encoded(version: v1) } == "ambiguous-value [0]")
    #expect(
      fault { try Spellings.Cells(value: [""]).encoded(version: v1) } == "broken-rule ")
  }

  @Test func constantsReachSwift() {
    #expect(Spellings.mostSamples == 6)
    #expect(Spellings.greeting == "hi")
  }
}
