import WirejigArchive
import WirejigCore

/// A little-endian pcapng file, in microseconds.
/// - Parameter secretsBefore: The index of the frame that the key log stands before.
package func pcapng(
  _ frames: [[UInt8]], linkType: Int = 101, keyLog: String? = nil, secretsBefore: Int = 0
) -> [UInt8] {
  func block(_ type: Int, _ body: [UInt8]) -> [UInt8] {
    let padded = body + repeatElement(0, count: -body.count & 3)
    return join(little(type, 4), little(padded.count + 12, 4), padded, little(padded.count + 12, 4))
  }
  let microseconds = join(little(9, 2), little(1, 2), little(6, 4))
  var blocks = frames.map {
    block(6, join(little(0, 4), little(1, 8), little($0.count, 4), little($0.count, 4), $0))
  }
  if let keyLog {
    blocks.insert(
      block(10, join(little(0x544C_534B, 4), little(keyLog.utf8.count, 4), utf8(keyLog))),
      at: secretsBefore)
  }
  return block(0x0A0D_0D0A, join(little(0x1A2B_3C4D, 4), little(1, 4), little(-1, 8)))
    + block(1, join(little(linkType, 4), little(0, 4), microseconds, little(0, 4)))
    + blocks.joined()
}

/// A raw IP frame between port 50000 and a server's.
package func datagram(_ payload: [UInt8], fromClient: Bool = true, port: Int = 7000) -> [UInt8] {
  let ports = fromClient ? big(50_000, 2) + big(port, 2) : big(port, 2) + big(50_000, 2)
  var frame = ipv4(join(ports, big(8 + payload.count, 2), [0, 0], payload), fromClient: fromClient)
  frame[9] = 17
  return frame
}

/// A frame of link type 252, as Wireshark exports it from TCP.
package func exportedPDU(
  _ payload: [UInt8], as name: String, fromClient: Bool = true, port: Int = 8883
) -> [UInt8] {
  let (source, destination) = fromClient ? (50_000, port) : (port, 50_000)
  let numbers = [(20, 0x7F00_0001), (21, 0x7F00_0001), (24, 2), (25, source), (26, destination)]
  return join(
    big(12, 2), big(name.utf8.count, 2), utf8(name),
    numbers.flatMap { join(big($0, 2), [0, 4], big($1, 4)) }, [0, 0, 0, 0], payload)
}

/// Deflate data with no wrapper. Its last block is marked as such.
package func deflated(_ bytes: [UInt8]) -> [UInt8] {
  Array(Gzip.compress(bytes).dropFirst(10).dropLast(8))
}

/// The headers in front of the members, and the mark of the directory after them.
/// - Parameter isStreamed: Sizes and checksums come after the data, as Android writes them.
package func zipFile(
  _ members: [(name: String, bytes: [UInt8])], isDeflated: Bool = true, isStreamed: Bool = true
) -> [UInt8] {
  members.flatMap { name, bytes in
    let data = isDeflated ? deflated(bytes) : bytes
    let sizes = join(
      Array(Gzip.compress(bytes).suffix(8).prefix(4)), little(data.count, 4), little(bytes.count, 4)
    )
    return join(
      hex("504b0304 1400"), little(isStreamed ? 8 : 0, 2), little(isDeflated ? 8 : 0, 2),
      little(0, 4),
      isStreamed ? sizes.map { _ in 0 } : sizes, little(name.utf8.count, 2), [0, 0], utf8(name),
      data,
      isStreamed ? hex("504b0708") + sizes : [])
  } + hex("504b0102") + repeatElement(0, count: 42)
}

/// The text of an Android bug report around some records of btsnooz, the last at second 1,700,000,000.
package func bugReport(records: [UInt8], version: UInt8 = 2) -> [UInt8] {
  let (low, high) = records.reduce((1, 0)) { sums, byte in
    let low = (sums.0 + Int(byte)) % 65_521
    return (low, (sums.1 + low) % 65_521)
  }
  let packed = join(
    [version], little(1_700_000_000_000_000, 8), [0x78, 0x9C], deflated(records),
    big(high << 16 | low, 4))
  let digits = utf8("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  let text = packed.pieces(of: 3).flatMap { group in
    let bits = (group + [0, 0]).prefix(3).reduce(0) { $0 << 8 | Int($1) }
    return (0..<4).map { $0 > group.count ? .ascii("=") : digits[bits >> (18 - 6 * $0) & 63] }
  }
  return join(
    utf8(
      "========\n== dumpstate: 2023-11-14\nvalue: 01 02 03\n--- BEGIN:BTSNOOP_LOG_SUMMARY (\(records.count) bytes in) ---\n"
    ),
    text.pieces(of: 128).flatMap { $0 + [0x0A] }, utf8("--- END:BTSNOOP_LOG_SUMMARY ---\n"))
}

/// One of version 2, a millisecond after the one before.
package func snoozRecord(_ type: UInt8, _ packet: [UInt8], keeping most: Int = .max) -> [UInt8] {
  let kept = Array(packet.prefix(most))
  return join(little(kept.count + 1, 2), little(packet.count + 1, 2), little(1000, 4), [type], kept)
}
