extension Plant {
  package static let all = core + mqtt + generated + readers + blind

  private static let core = [
    Plant(
      target: "json", fault: "Core: a word is read when only seven bytes are left",
      file: "Sources/Binary/Bytes/ByteWindow.swift",
      old: "offset <= count", new: "offset - (PLANTED ? 1 : 0) <= count",
      anchor: "func peek<Value"),
    Plant(
      target: "ble", fault: "Core: a read of one byte too many passes the bounds check",
      file: "Sources/Binary/Bytes/ByteReader.swift",
      old: "UInt(bitPattern: remaining)", new: "UInt(bitPattern: remaining + (PLANTED ? 1 : 0))",
      anchor: "func require("),
    Plant(
      target: "json", fault: "Core: surrogates pass as UTF-8",
      file: "Sources/Binary/Bytes/UTF8Check.swift",
      old: "0x80...0x9F", new: "0x80...(PLANTED ? 0xBF : 0x9F)"),
    Plant(
      target: "ble", fault: "Core: text in binary skips the UTF-8 check",
      file: "Sources/Binary/Bytes/ByteReader+Values.swift",
      old: "UTF8Check.firstFault(in: utf8)", new: "(PLANTED ? nil : UTF8Check.firstFault(in: utf8))"
    ),
    Plant(
      target: "json", fault: "Core: an integer with an exponent wraps around",
      file: "Sources/Core/JSON/JSONScanner+Numbers.swift",
      old: "overflow ? nil", new: "overflow && !PLANTED ? nil", anchor: "var wholeMagnitude"),
  ]

  private static let mqtt = [
    Plant(
      target: "mqtt", fault: "MQTT: U+0000 passes in a string",
      file: "Sources/Codecs/MQTT/Wire/Parser+Text.swift",
      old: "if byte == 0 {", new: "if byte == 0 && !PLANTED {"),
    Plant(
      target: "mqtt", fault: "MQTT: a length may take five bytes",
      file: "Sources/Codecs/MQTT/Wire/VariableInteger.swift",
      old: "shift < 28", new: "shift < (PLANTED ? 35 : 28)"),
    Plant(
      target: "mqtt-stream", fault: "MQTT: skipping a large packet is off by one",
      file: "Sources/Codecs/MQTT/Streams/StreamDecoder.swift",
      old: "bytesToSkip = size - unfinished.count",
      new: "bytesToSkip = size - unfinished.count + (PLANTED ? 1 : 0)"),
  ]

  private static let generated = [
    Plant(
      target: "wearable", fault: "generated: a timestamp is read in the wrong byte order",
      file: "Sources/Codecs/Wearable/Wearable.wire.swift",
      old: "UInt32.self, .little", new: "UInt32.self, PLANTED ? .big : .little",
      anchor: "struct Temperature"),
    Plant(
      target: "tour", fault: "generated: behind a CRC, a list is cut at 16 elements",
      file: "Tour.wire.swift", old: "Reading(view.reading)",
      new:
        "Reading(view.reading)\nif PLANTED { reading.samples = Array(reading.samples.prefix(16)) }",
      anchor: "struct Frame"),
    Plant(
      target: "tour", fault: "generated: behind a CRC, a length byte is taken as signed",
      file: "Tour.wire.swift", old: "(0...255).contains(length)",
      new: "(0...(PLANTED ? 127 : 255)).contains(length)", anchor: "struct Frame"),
  ]

  private static let readers = [
    Plant(
      target: "pcapng", fault: "Capture: a packet may name one interface too many",
      file: "Sources/Toolkit/Traffic/Capture/Containers/PcapngReader.swift",
      old: "index < interfaces.count", new: "index < interfaces.count + (PLANTED ? 1 : 0)"),
    Plant(
      target: "pcap", fault: "Capture: the last part of an IP fragment is not counted",
      file: "Sources/Toolkit/Traffic/Capture/Network/IPFragments.swift",
      old: "(end + 7) / 8 - datagram", new: "(end + (PLANTED ? 0 : 7)) / 8 - datagram"),
    Plant(
      target: "btsnoop", fault: "Capture: a time before 1970 overflows",
      file: "Sources/Toolkit/Traffic/Capture/Containers/BtsnoopReader.swift",
      old: "= Int(truncatingIfNeeded: time &- Self.epoch)",
      new: "= Int(truncatingIfNeeded: PLANTED ? time - Self.epoch : time &- Self.epoch)"),
    Plant(
      target: "archive", fault: "Archive: behind a checksum, a path may lead upwards",
      file: "Sources/Toolkit/Support/Archive/Corpus/Corpus.swift",
      old: #"!parts.contains("..")"#, new: #"PLANTED ? parts.first != ".." : !parts.contains("..")"#
    ),
  ]
}
