import Testing
import WirejigMQTT

/// The commonest packets at the sizes and flags where their fast paths hand over to the general code.
struct ShortcutTests {
  /// Section 3.3 of 3.1.1, for a body below 2 MiB.
  private func publish(flags: UInt8 = 0, topic: [UInt8], rest: [UInt8] = []) -> [UInt8] {
    let body = [UInt8(topic.count >> 8), UInt8(topic.count & 0xFF)] + topic + rest
    var groups = [0, 7, 14].map { UInt8(body.count >> $0 & 0x7F) }
    while groups.last == 0 { groups.removeLast() }
    return [0x30 | flags] + groups.dropLast().map { $0 | 0x80 } + groups.suffix(1) + body
  }

  @Test(arguments: [1, 3, 7, 8, 9, 15, 16, 17, 33, 63, 64, 65, 80, 128, 129, 150])
  func aForbiddenByteIsFoundAtEveryPlaceInATopic(_ size: Int) {
    for index in 0..<size {
      for byte: UInt8 in [0, 0x23, 0x2B, 0x80, 0xA3, 0xAB, 0xFF] {
        var topic = [UInt8](repeating: 0x61, count: size)
        topic[index] = byte
        let bytes = publish(topic: topic, rest: [1, 2, 3, 4])
        #expect(fault(in: bytes, .v3_1_1)?.offset == bytes.count - 4 - size + index)
        guard byte < 0x80 else { continue }
        let packet = MQTT.Packet.publish(.init(topic: String(decoding: topic, as: UTF8.self)))
        #expect((try? packet.encoded(version: .v3_1_1)) == nil)
      }
    }
  }

  @Test(arguments: [0, 1, 5, 6, 7, 14, 15, 70])
  func aForbiddenByteIsFoundBesideTextBeyondASCII(_ size: Int) {
    let letters = [UInt8](repeating: 0x61, count: size)
    #expect(fault(in: publish(topic: [0xC3, 0xA3] + letters + [0xC3, 0xAB]), .v3_1_1) == nil)
    for index in 0..<size {
      for byte: UInt8 in [0, 0x23, 0x2B, 0x80] {
        var topic = [0xC3, 0xA3] + letters
        topic[2 + index] = byte
        #expect(fault(in: publish(topic: topic), .v3_1_1)?.offset == 6 + index)
      }
    }
  }

  @Test func aWildcardIsJudgedAtEveryPlaceInAFilter() {
    let endings = [
      "/+": true, "/#": true, "/+/+/#": true, "/+/é": true, "+": false, "#": false, "/+a": false,
      "/#/": false, "/+/a+": false, "/+/aaaaaaaa#": false, "/+/*\"": true,
    ]
    for size in 1...18 {
      for (ending, isValid) in endings {
        let filter = String(repeating: "a", count: size) + ending
        let count = UInt8(filter.utf8.count)
        let bytes = [0x82, count + 5, 0, 1, 0, count] + Array(filter.utf8) + [0]
        #expect((fault(in: bytes, .v3_1_1) == nil) == isValid, "\(filter)")
      }
    }
  }

  @Test func anIdentifierStandsExactlyAboveQoS0() {
    for qos in MQTT.QoS.allCases {
      for id: UInt16? in [nil, 0, 1, 0x100] {
        for size in 0...9 {
          let payload = [UInt8](repeating: 7, count: size)
          let packet = MQTT.Packet.publish(
            .init(topic: "a", payload: payload, qos: qos, packetID: id))
          let idBytes: [UInt8] = id.map { [UInt8($0 >> 8), UInt8($0 & 0xFF)] } ?? []
          let bytes = publish(flags: qos.rawValue << 1, topic: [0x61], rest: idBytes + payload)
          let isValid = qos == .atMostOnce ? id == nil : id ?? 0 > 0
          var buffer = [UInt8](repeating: 0xEE, count: 32)
          let count = buffer.withUnsafeMutableBytes {
            try? packet.encode(into: $0, version: .v3_1_1)
          }
          #expect(count == (isValid ? bytes.count : nil))
          if isValid {
            #expect(buffer == bytes + repeatElement(0xEE, count: 32 - bytes.count))
            #expect((try? MQTT.Packet(decoding: bytes, version: .v3_1_1)) == packet)
          } else if qos != .atMostOnce, id == 0 {
            #expect(fault(in: bytes, .v3_1_1)?.offset == 5)
          }
        }
      }
    }
  }

  /// A duplicate never takes the shortcut, and is valid just if the same packet is without that flag.
  @Test(arguments: [MQTT.Sender.client, .server])
  func propertiesAreJudgedAsTheParserJudgesThem(_ sender: MQTT.Sender) {
    let letters = Array("abcdefghijklmnopqrs".utf8)
    let blocks: [[UInt8]] = [
      [0x01, 1, 0x02, 0, 0, 0, 9, 0x0B, 5, 0x23, 0, 1], [0x03, 0, 19] + letters + [0x09, 0, 1, 0],
      [0x08, 0, 2, 0x61, 0x62, 0x26, 0, 1, 0x61, 0, 1, 0x62, 0x26, 0, 0, 0, 0],
      [0x03, 0, 0, 0x09, 0, 0],
    ]
    for block in blocks.map({ [UInt8($0.count)] + $0 }) {
      for index in block.indices {
        for byte: UInt8 in Array(0...0x2C) + [0x7F, 0x80, 0xFF] {
          var changed = block
          changed[index] = byte
          let readings = ([0x02, 0x0A] as [UInt8]).map { flags in
            publish(flags: flags, topic: [0x61], rest: [0, 1] + changed + letters).withUnsafeBytes {
              bytes -> MQTT.Publish? in
              guard
                case .publish(let view)? = try? MQTT.Packet.View(
                  decoding: bytes, version: .v5, from: sender)
              else { return nil }
              var message = MQTT.Publish(view)
              message.isDuplicate = false
              return message
            }
          }
          #expect(readings[0] == readings[1], "\(changed)")
        }
      }
    }
  }

  @Test func aShortPacketIsNotCompletedWithZeros() {
    for bytes: [UInt8] in [[], [0xC0], [0xD0], [0x40, 2, 1], [0x32, 5, 0, 1, 0x61, 1]] {
      #expect(fault(in: bytes, .v3_1_1)?.needsMoreBytes == true, "\(bytes)")
    }
  }

  @Test func aPingIsReadOnlyFromItsSide() {
    func reads(_ first: UInt8, from sender: MQTT.Sender) -> Bool {
      [first, 0].withUnsafeBytes {
        (try? MQTT.Packet.View(decoding: $0, version: .v5, from: sender)) != nil
      }
    }
    #expect(reads(0xC0, from: .client) && !reads(0xC0, from: .server))
    #expect(reads(0xD0, from: .server) && !reads(0xD0, from: .client))
  }

  @Test(arguments: [8, 126, 127, 128, 129, 16_382, 16_383, 16_384, 16_385])
  func everySizeOfLengthIsReadAndWritten(_ length: Int) throws {
    for version in [MQTT.Version.v3_1_1, .v5] {
      let head: [UInt8] = version == .v5 ? [1, 2, 0] : [1, 2]
      let payload = (0..<length - 3 - head.count).map { UInt8($0 % 251) }
      let bytes = publish(flags: 0x0B, topic: [0x61], rest: head + payload)
      let packet = MQTT.Packet.publish(
        .init(
          topic: "a", payload: payload, qos: .atLeastOnce, packetID: 0x0102, isRetained: true,
          isDuplicate: true))
      #expect(try MQTT.Packet(decoding: bytes, version: version) == packet)
      #expect(try packet.encoded(version: version) == bytes)
      #expect(fault(in: bytes.dropLast(), version)?.needsMoreBytes == true)
    }
  }

  @Test func aShortcutWritesNothingPastABufferThatIsTooSmall() throws {
    let cases: [(MQTT.Packet, [UInt8])] = [
      (.pingRequest, [0xC0, 0]), (.pingResponse, [0xD0, 0]),
      (.publishAck(.init(packetID: 0x0102)), [0x40, 2, 1, 2]),
      (.publish(.init(topic: "a", payload: [7])), publish(topic: [0x61], rest: [7])),
    ]
    for (packet, bytes) in cases {
      for size in 0...bytes.count {
        var buffer = [UInt8](repeating: 0xEE, count: 16)
        let count = buffer.withUnsafeMutableBytes {
          try? packet.encode(into: .init(rebasing: $0[..<size]), version: .v3_1_1)
        }
        #expect(count == (size == bytes.count ? size : nil))
        #expect(count == nil || buffer.starts(with: bytes))
        #expect(buffer[size...].allSatisfy { $0 == 0xEE })
      }
    }
    #expect((try? MQTT.Packet.pingRequest.encoded(version: .v5, from: .server)) == nil)
    #expect((try? MQTT.Packet.pingResponse.encoded(version: .v5, from: .client)) == nil)
  }

  @Test func onlyQoS3AndADuplicateAtQoS0AreRefused() {
    let refused = (0..<16).filter {
      fault(in: publish(flags: $0, topic: [0x61], rest: [1, 2, 3, 4]), .v3_1_1) != nil
    }
    #expect(refused == [6, 7, 8, 9, 14, 15] as [UInt8])
  }

  @Test func aFieldIsNotReadFromTheNextPacket() {
    let next = publish(topic: Array("abcdefgh".utf8))
    for start: [UInt8] in [[0x30, 3, 0, 2, 0x61], [0x32, 4, 0, 1, 0x61, 1]] {
      (start + next).withUnsafeBytes { bytes in
        var input = ByteReader(bytes)
        let error = #expect(throws: DecodeError.self) {
          try MQTT.Packet.View(parsing: &input, version: .v3_1_1)
        }
        #expect(error?.code == .lengthMismatch)
      }
    }
  }
}
