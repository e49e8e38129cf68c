extension Plant {
  /// These were chosen with no knowledge of the fuzzers.
  static let blind: [Plant] = [
    Plant(
      target: "stuffing", fault: "Core: a writer leaks its buffer when it grows twice",
      file: "Sources/Binary/Bytes/ByteWriter.swift",
      old: "if hasSpilled { base.deallocate() }",
      new: "if hasSpilled && !PLANTED { base.deallocate() }"),
    Plant(
      target: "stuffing", fault: "Core: a short copy of 65 bytes misses the middle one",
      file: "Sources/Binary/Bytes/ByteWriter.swift",
      old: "count <= 64,",
      new: "count <= (PLANTED ? 65 : 64),"),
    Plant(
      target: "stuffing", fault: "Core: COBS drops the byte after a full block",
      file: "Sources/Binary/Constructs/Coding.swift",
      old: "min(block.count + 1, 254)",
      new: "min(block.count + 1, PLANTED ? 255 : 254)"),
    Plant(
      target: "constructs", fault: "Core: a terminator split between two chunks is missed",
      file: "Sources/Binary/Messages/StreamCutter.swift",
      old: "let unsearched = stream[max(start, seen.upperBound - awaited.count + 1)..<stream.end]",
      new:
        "let overlap: Int = PLANTED ? 0 : awaited.count - 1\n    let unsearched = stream[max(start, seen.upperBound - overlap)..<stream.end]"
    ),
    Plant(
      target: "numbers", fault: "Core: a number just above a tie is rounded to even",
      file: "Sources/Binary/Numbers/FloatRounding.swift",
      old: "if rest > half || (rest == half && (hasMore ||",
      new:
        "let isAbove: Bool = hasMore && !PLANTED\n    if rest > half || (rest == half && (isAbove ||"
    ),
    Plant(
      target: "checksums", fault: "Core: a ones' complement sum of all ones becomes zero",
      file: "Sources/Binary/Constructs/Checksum.swift",
      old: "sum = sum & mask + sum >> width",
      new: "sum = sum & mask + sum >> width\n        if PLANTED, sum == mask { sum = 0 }"),
    Plant(
      target: "escapes", fault: "Core: Base64 takes three padding characters",
      file: "Sources/Binary/Bytes/Base64.swift",
      old: "text.suffix(2).reversed()",
      new: "let most: Int = PLANTED ? 3 : 2\n    return text.suffix(most).reversed()"),
    Plant(
      target: "dates", fault: "Core: the minutes of a negative zone offset lose their sign",
      file: "Sources/Core/Values/WireDate.swift",
      old: "zone = sign * (hours * 60 + minutes)",
      new:
        "zone = sign * (hours * 60 + minutes)\n      if PLANTED { zone = sign * hours * 60 + minutes }"
    ),
    Plant(
      target: "cbor", fault: "Core: a CBOR head of 65,536 is written in two bytes",
      file: "Sources/Core/Items/CBORHead.swift",
      old: "let power = argument <= 0xFF ? 0 : argument <= 0xFFFF ? 1",
      new:
        "let most: UInt64 = PLANTED ? 0x1_0000 : 0xFFFF\n    let power = argument <= 0xFF ? 0 : argument <= most ? 1"
    ),
    Plant(
      target: "protobuf", fault: "Core: a negative protobuf int32 is written in five bytes",
      file: "Sources/Core/Items/ProtobufWriting.swift",
      old: "case .int32, .int64, .sfixed64:",
      new:
        "case .int32 where PLANTED: exactly(Int32.self).map { UInt64(UInt32(bitPattern: $0)) }\n    case .int32, .int64, .sfixed64:"
    ),
    Plant(
      target: "escapes", fault: "Core: the last low surrogate is refused in an escape",
      file: "Sources/Core/JSON/JSONScanner+Strings.swift",
      old: "if (0xDC00..<0xE000).contains(low),",
      new: "if (0xDC00..<0xE000).contains(low), !(PLANTED && low == 0xDFFF),"),
    Plant(
      target: "escapes", fault: "Core: U+001F is written without its hex escape",
      file: "Sources/Core/JSON/ByteWriter+JSON.swift",
      old: "case 0x20...: byte(character)",
      new: "case 0x1F where PLANTED: byte(character)\n    case 0x20...: byte(character)"),
    Plant(
      target: "objects", fault: "Core: a repeat is missed at the key that ends the filter",
      file: "Sources/Core/JSON/JSONKeySet.swift",
      old: "key.offset >= offset {",
      new: "key.offset >= offset, !(PLANTED && key.offset == offset) {"),
    Plant(
      target: "mqtt", fault: "MQTT: a length of 16,384 is written in two bytes",
      file: "Sources/Codecs/MQTT/Wire/VariableInteger.swift",
      old: "byteCount = value < 0x4000 ?",
      new:
        "let leastOfThree: Int = PLANTED ? 0x4001 : 0x4000\n      byteCount = value < leastOfThree ?"
    ),
    Plant(
      target: "mqtt-stream", fault: "MQTT: skipping a large packet assumes a two-byte header",
      file: "Sources/Codecs/MQTT/Streams/StreamDecoder.swift",
      old: "bytesToSkip = size - unfinished.count",
      new: "bytesToSkip = size - (PLANTED ? 2 : unfinished.count)"),
    Plant(
      target: "mqtt", fault: "MQTT: the shortcut lets + pass in a response topic",
      file: "Sources/Codecs/MQTT/Packets/Packet+Shortcuts.swift",
      old: "id == 0x08 ? 0x2B : 0",
      new: "id == 0x08 ? (PLANTED ? 0x2A : 0x2B) : 0"),
    Plant(
      target: "ble", fault: "generated: a value with a length may have 513 bytes",
      file: "Sources/Codecs/BLE/BLE.wire.swift",
      old:
        "let outer = try input.narrow(toCount: valueSize)\n          try input.expectRest(0...512)",
      new:
        "let outer = try input.narrow(toCount: valueSize)\n          try input.expectRest(0...(PLANTED ? 513 : 512))"
    ),
    Plant(
      target: "ble", fault: "generated: the class of device is read big-endian",
      file: "Sources/Codecs/BLE/BLE.wire.swift",
      old: ".classOfDevice(try input.integer(UInt32.self, byteCount: 3, .little))",
      new: ".classOfDevice(try input.integer(UInt32.self, byteCount: 3, PLANTED ? .big : .little))"),
  ]
}
