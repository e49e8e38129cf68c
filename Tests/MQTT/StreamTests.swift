import Testing
import WirejigMQTT
import WirejigTestSupport

struct StreamTests {
  typealias Results = [Result<MQTT.Packet, DecodeError>]

  /// Decodes a stream whole, byte by byte and in seeded chunks, which must all agree.
  private func decode(_ bytes: [UInt8], with fresh: MQTT.StreamDecoder)
    -> (results: Results, decoder: MQTT.StreamDecoder)
  {
    var whole = fresh
    let expected = whole.decode(bytes)
    var random = SeededGenerator(seed: 9)
    for sizes in [1...1, 0...7, 1...300] {
      var decoder = fresh
      var results: Results = []
      var rest = bytes[...]
      while !rest.isEmpty {
        let chunk = rest.prefix(.random(in: sizes, using: &random))
        results += decoder.decode(chunk)
        rest = rest.dropFirst(chunk.count)
      }
      #expect(results == expected)
      #expect(decoder.version == whole.version)
      #expect(closingFault(of: decoder) == closingFault(of: whole))
    }
    return (expected, whole)
  }

  private func closingFault(of decoder: MQTT.StreamDecoder) -> DecodeError? {
    do { try decoder.finish() } catch { return error }
    return nil
  }

  private func outline(_ results: Results) -> [String] {
    results.map { result in
      switch result {
      case .success(let packet): packet.type.description
      case .failure(let error): error.code.rawValue
      }
    }
  }

  @Test(arguments: MQTT.Version.allCases)
  func chunkingChangesNothing(_ version: MQTT.Version) throws {
    var maker = PacketMaker(seed: 6, version: version)
    for _ in 0..<30 {
      let packets = (0..<10).map { _ in maker.packet() }
      let bytes = try packets.flatMap { try $0.encoded(version: version) }
      let (results, decoder) = decode(bytes, with: .init(version: version))
      #expect(results == packets.map { .success($0) })
      #expect(closingFault(of: decoder) == nil)
      _ = decode(maker.random.mutate(bytes), with: .init(version: version, maximumPacketSize: 100))
    }
  }

  @Test(arguments: MQTT.Version.allCases)
  func theVersionIsLearntFromConnect(_ version: MQTT.Version) {
    let bytes = framed("10 N 02 003c P 000161", version) + framed("30 000174 P", version)
    let (results, decoder) = decode(bytes, with: .init(version: nil))
    #expect(decoder.version == version)
    #expect(results.last == .success(.publish(.init(topic: "t"))))
  }

  @Test func noVersionIsGuessed() {
    let bytes = hex("c000") + framed("10 00044d515454 06 02 003c 000161", .v5)
    let (results, decoder) = decode(bytes, with: .init(version: nil))
    #expect(outline(results) == ["missing-field", "wrong-constant"])
    #expect(decoder.version == nil)
  }

  @Test func aBadPacketDoesNotHideTheNext() {
    let bytes = hex("0000 6002 0005 d08000 c000 d000")
    let (results, decoder) = decode(bytes, with: .init(version: .v5, from: .server))
    #expect(
      outline(results)
        == ["unknown-value", "wrong-constant", "invalid-format", "wrong-sender", "PINGRESP"])
    #expect(!decoder.hasLostFraming)
  }

  @Test func aPacketOverTheMaximumIsSkipped() {
    let bytes = hex("30 04 000174 01  30 05 000174 c000  d000")
    let (results, _) = decode(bytes, with: .init(version: .v3_1_1, maximumPacketSize: 6))
    #expect(outline(results) == ["PUBLISH", "too-large", "PINGRESP"])
  }

  @Test func aHugeClaimIsRefusedAsSoonAsItsHeaderIsWhole() {
    let (results, decoder) = decode(hex("30 ffffff7f"), with: .init(version: .v5))
    #expect(outline(results) == ["too-large"])
    #expect(closingFault(of: decoder)?.code == .truncated)
  }

  @Test func aMalformedLengthEndsTheStream() {
    let (results, decoder) = decode(hex("c000 30 ffffffff 7f c000"), with: .init(version: .v5))
    #expect(outline(results) == ["PINGREQ", "out-of-range"])
    #expect(decoder.hasLostFraming)
    #expect(closingFault(of: decoder)?.code == .outOfRange)
  }

  @Test func aStreamThatEndsInsideAPacketIsTruncated() {
    let (results, decoder) = decode(hex("40 02 00"), with: .init(version: .v5))
    #expect(results.isEmpty)
    #expect(closingFault(of: decoder)?.needsMoreBytes == true)
  }

  @Test func aPrefixTellsItsPacketsLength() {
    let cases: [(String, MQTT.PacketLength)] = [
      ("", .needsMoreBytes), ("30", .needsMoreBytes), ("30 808080", .needsMoreBytes),
      ("00 00 ff", .total(2)), ("30 c102", .total(324)), ("30 8000", .total(3)),
      ("30 ffffff7f", .total(268_435_460)), ("30 80808080", .malformed),
    ]
    for (text, length) in cases { #expect(hex(text).withUnsafeBytes(MQTT.packetLength) == length) }
  }

  @Test func onlyAKnownNameAndLevelStateAVersion() {
    let cases: [(String, MQTT.Version?)] = [
      ("1020 00064d5149736470 03", .v3_1), ("1020 00064d5149736470 83", .v3_1),
      ("1020 00044d515454 04", .v3_1_1), ("1020 00044d515454 84", .v3_1_1),
      ("108001 00044d515454 05", .v5), ("1020 00044d515454 03", nil), ("1020 00044d515454 06", nil),
      ("1020 00044d515454", nil), ("3020 00044d515454 04", nil), ("", nil),
    ]
    for (text, version) in cases {
      #expect(hex(text).withUnsafeBytes(MQTT.statedVersion) == version)
    }
  }
}
