import WirejigCore
import WirejigLean

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

let messageChecks = [
  // Every whole frame must come out, in order, whatever lies between them and however they are cut.
  Check("stream") { material in
    // Contents that the search cannot choose never hit a checksum.
    var chooser = Chooser(seed: material.word(bytes: 1))
    var (stream, sent, inner) = ([UInt8](), [Frame](), [Frame]())
    func frame(atMost size: Int) -> Frame {
      Frame(payload: chooser.bytes(count: 4 + material.number(in: 0...size)))
    }
    for _ in 0..<12 where !material.isEmpty {
      switch material.number(in: 0...5) {
      case 0:
        var bytes = frame(atMost: 20).bytes
        bytes[material.number(in: 0...bytes.count - 1)] ^= UInt8(material.number(in: 1...255))
        stream += bytes
      case 1:
        stream +=
          frame(atMost: 200).bytes.prefix(material.number(in: 1...6)) + chooser.bytes(count: 4)
      case 2:
        let held = (0..<material.number(in: 1...8)).map { _ in frame(atMost: 4) }
        inner += held
        sent.append(
          Frame(payload: held.flatMap(\.bytes) + chooser.bytes(count: material.number(in: 0...4))))
        stream += sent[sent.count - 1].bytes
      default:
        sent.append(frame(atMost: 40))
        stream += sent[sent.count - 1].bytes
      }
    }
    var decoder = WireStreamDecoder<Frame>()
    for pieces in [[stream]] + stream.cuttings {
      var found: [Frame] = []
      decoder.append([0xA5])
      decoder.reset()
      for piece in pieces.map(Optional.some) + [nil] {
        if let piece { decoder.append(piece) } else { decoder.finish() }
        // It throws only once no message is left.
        while let frame = try? decoder.next() { found.append(frame) }
      }
      try expect(decoder.pendingByteCount, 0, "the end of the stream")
      try require(
        found.filter { !inner.contains($0) } == sent,
        "\(plainHex(stream)) in pieces of \(pieces.map(\.count)) bytes gives \(found.map(\.payload.count)), not \(sent.map(\.payload.count))"
      )
    }
  },
  Check("calls") { material in
    let frame = Frame(payload: material.rest)
    for (bytes, expected) in [(frame.bytes, frame), (frame.bytes.dropLast(), nil)] {
      func throwing(_ view: Frame.View) throws -> Frame { Frame(view) }
      let found: [Frame?] = [
        try? Frame(decoding: bytes), try? Frame.withView(of: bytes) { Frame($0) },
        try? Frame.withView(of: bytes, throwing), (try? Frame.validate(bytes)).map { frame },
        bytes.withExactCopy { try? Frame(Frame.View(decoding: $0)) },
      ]
      try require(found.allSatisfy { $0 == expected }, "the ways to decode give \(found)")
    }
    var buffer = [UInt8](repeating: 0, count: try frame.encodedSize())
    _ = try buffer.withUnsafeMutableBytes { try frame.encode(into: $0) }
    try expect(
      [buffer, frame.encoded(), frame.encoded(rounding: true)],
      [frame.bytes, frame.bytes, frame.bytes], "encoding")
    try expect(frame.encodedHex(), plainHex(frame.bytes), "hex")
  },
  Check("pasted-hex", words("0xA5, 5a:01-ff\t\r\n0X")) { material in
    // What may stand between pairs changes nothing, and all else is refused.
    var (rest, isValid) = (material.rest[...], true)
    var payload: [UInt8] = []
    while isValid, let first = rest.popFirst() {
      guard !" \t\r\n:-,".utf8.contains(first) else { continue }
      let pair = [first, rest.popFirst() ?? 0]
      payload += plainBytes(inHex: pair) ?? []
      isValid = plainBytes(inHex: pair) != nil || words("0x", "0X").contains(pair)
    }
    guard payload.count < 256 else { return }
    let frame = Frame(payload: payload)
    let text =
      plainHex(frame.bytes.prefix(3)) + " " + material.text + " " + plainHex(frame.bytes.suffix(4))
    try expect(try? Frame(hex: text), isValid ? frame : nil, text)
  },
  Check(
    "stored",
    words(
      "00:11:22:aa:bb:cc", "2024-02-29T23:59:59Z", "abc00001-a0b1-ffff-1234-1a2b3dd11002",
      "reserved")
  ) { material in
    func check<Value: Codable & Equatable & LosslessStringConvertible>(_: Value.Type) throws {
      let (value, stored) = (Value(material.text), try JSONEncoder().encode([material.text]))
      try expect(try? JSONDecoder().decode([Value].self, from: stored).first, value, material.text)
      try value.map { try checkCoding(of: Indirect(wrappedValue: $0)) }
    }
    try check(DeviceAddress.self)
    try check(WireDate.self)
    try check(WireUUID.self)
    let stored = try JSONEncoder().encode([material.text: [String: Int]()])
    try expect(
      (try? JSONDecoder().decode(MedicalFloat.self, from: stored)) != nil,
      ["infinity", "negativeInfinity", "notANumber", "notAtThisResolution", "reserved"].contains(
        material.text), material.text)
  },
]
