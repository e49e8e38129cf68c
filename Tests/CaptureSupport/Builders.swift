import WirejigCore

func hex(_ text: String) -> [UInt8] {
  guard let bytes = Hex.bytes(text) else { preconditionFailure("not hex: \(text)") }
  return bytes
}

func hexText(_ bytes: [UInt8]) -> String { Hex.string(bytes) }

package func big(_ value: Int, _ size: Int) -> [UInt8] { little(value, size).reversed() }

package func little(_ value: Int, _ size: Int) -> [UInt8] {
  (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}

package func join(_ parts: [UInt8]...) -> [UInt8] { parts.flatMap { $0 } }
package func utf8(_ text: String) -> [UInt8] { Array(text.utf8) }

/// A little-endian pcap file, one frame a millisecond.
package func pcap(_ frames: [[UInt8]], linkType: Int = 101, snapLength: Int = 1 << 18) -> [UInt8] {
  join(hex("d4c3b2a1 0200 0400 00000000 00000000"), little(snapLength, 4), little(linkType, 4))
    + frames.enumerated().flatMap { index, frame in
      join(
        little(1_700_000_000 + index / 1000, 4), little(index % 1000 * 1000, 4),
        little(min(frame.count, snapLength), 4), little(frame.count, 4),
        Array(frame.prefix(snapLength)))
    }
}

package func ipv4(_ payload: [UInt8], fromClient: Bool = true, fragment: Int = 0) -> [UInt8] {
  join(
    hex("4500"), big(20 + payload.count, 2), hex("0007"), big(fragment, 2), hex("4006 0000"),
    hex(fromClient ? "0a000001 0a000002" : "0a000002 0a000001"), payload)
}

/// Makes the raw IP frames of a TCP connection.
package struct Conversation {
  package var port: Int
  package var clientPort: Int
  package var clientNext: Int
  package var serverNext: Int

  package init(
    port: Int = 1883, clientPort: Int = 50_000, clientNext: Int = 1000, serverNext: Int = 9000
  ) {
    (self.port, self.clientPort) = (port, clientPort)
    (self.clientNext, self.serverNext) = (clientNext, serverNext)
  }

  package mutating func handshake() -> [[UInt8]] {
    [client([], flags: 0x02), server([], flags: 0x12), client([])]
  }

  package mutating func close() -> [[UInt8]] { [client([], flags: 0x11), server([], flags: 0x11)] }

  package mutating func client(_ data: [UInt8], flags: Int = 0x10) -> [UInt8] {
    defer { clientNext += data.count + (flags & 3 == 0 ? 0 : 1) }
    return ipv4(segment(clientPort, port, clientNext, serverNext, flags) + data)
  }

  package mutating func server(_ data: [UInt8], flags: Int = 0x10) -> [UInt8] {
    defer { serverNext += data.count + (flags & 3 == 0 ? 0 : 1) }
    return ipv4(segment(port, clientPort, serverNext, clientNext, flags) + data, fromClient: false)
  }

  /// The handshake, CONNECT and CONNACK: five frames.
  package mutating func connect() -> [[UInt8]] {
    handshake() + [client(Packets.connect), server(Packets.connectAck)]
  }

  private func segment(_ from: Int, _ to: Int, _ sequence: Int, _ ack: Int, _ flags: Int) -> [UInt8]
  {
    join(
      big(from, 2), big(to, 2), big(sequence, 4), big(ack, 4), big(0x5000 | flags, 2),
      hex("ffff 0000 0000"))
  }
}

/// MQTT 3.1.1, laid out from the standard.
package enum Packets {
  package static let connect = hex("10 0d 0004 4d515454 04 02 003c 0001 63")
  package static let connectAck = hex("20 02 0000")
  package static let ping = hex("c0 00")
  package static let pong = hex("d0 00")

  package static func publish(_ payload: String, topic: String = "a/b") -> [UInt8] {
    let body = join(big(topic.utf8.count, 2), utf8(topic), utf8(payload))
    var (rest, length) = (body.count, [UInt8]())
    repeat {
      length.append(UInt8(rest % 128) | (rest >= 128 ? 0x80 : 0))
      rest /= 128
    } while rest > 0
    return join([0x30], length, body)
  }
}

/// An H4 frame with its direction, for link type 201.
package func acl(_ data: [UInt8], received: Bool, isStart: Bool = true, handle: Int = 0x40)
  -> [UInt8]
{
  let flags = isStart ? (received ? 0x2000 : 0) : 0x1000
  return join(big(received ? 1 : 0, 4), [2], little(handle | flags, 2), little(data.count, 2), data)
}

package func l2cap(_ payload: [UInt8], channel: Int = 4) -> [UInt8] {
  join(little(payload.count, 2), little(channel, 2), payload)
}
