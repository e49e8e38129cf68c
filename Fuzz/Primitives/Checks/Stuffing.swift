import WirejigCore
import WirejigLean

let stuffingChecks = [
  // By Cheshire and Baker's paper, in which a zero is thought to follow the content.
  Check(
    "cobs", [Array(repeating: 1, count: 254), [0xFF] + Array(repeating: 1, count: 254), [2, 7, 1]]
  ) { material in
    let bytes = material.rest
    var (wire, code) = ([UInt8(1)], 0)
    for (index, byte) in bytes.enumerated() {
      if byte != 0 {
        wire.append(byte)
        wire[code] += 1
      }
      if byte == 0 || wire[code] == 255 && index + 1 < bytes.count {
        code = wire.count
        wire.append(1)
      }
    }
    try expect(coded(bytes, .cobs), wire, "writing")
    try expect(content(of: wire, .cobs), bytes, "reading back")
    var (plain, rest, isValid) = ([UInt8](), bytes[...], !bytes.isEmpty && !bytes.contains(0))
    while isValid, let code = rest.popFirst() {
      isValid = rest.count >= code - 1
      plain += rest.prefix(Int(code) - 1)
      rest = rest.dropFirst(Int(code) - 1)
      if code < 255, !rest.isEmpty { plain.append(0) }
    }
    try expect(content(of: bytes, .cobs), isValid ? plain : nil, "reading")
  },
  Check("escapes", hexWords("00c0dbdcdbdd", "017e7d5e7d5d")) { material in
    // HDLC flips a bit of any byte after its escape; SLIP has two codes.
    let (isHDLC, bytes) = (material.flag(), material.rest)
    let (end, escape, codes): (UInt8, UInt8, [UInt8]) =
      isHDLC ? (0x7E, 0x7D, [0x5E, 0x5D]) : (0xC0, 0xDB, [0xDC, 0xDD])
    let coding = Coding.escaped(
      escape, bytes: [end, escape], codes: codes, xor: isHDLC ? 0x20 : nil)
    let wire = bytes.flatMap {
      $0 == end ? [escape, codes[0]] : $0 == escape ? [escape, codes[1]] : [$0]
    }
    try expect(coded(bytes, coding), wire, "writing")
    var (plain, rest) = ([UInt8?](), bytes[...])
    while let byte = rest.popFirst() {
      if byte == escape {
        plain.append(
          rest.popFirst().flatMap {
            isHDLC ? $0 ^ 0x20 : $0 == codes[0] ? end : $0 == codes[1] ? escape : nil
          })
      } else {
        plain.append(byte == end ? nil : byte)
      }
    }
    try expect(
      content(of: bytes, coding), plain.contains(nil) ? nil : plain.compactMap { $0 }, "reading")
  },
  Check("trimmed") { material in
    let size = material.number(in: 1...8)
    let (keeping, bytes) = (material.number(in: 0...size), material.take(size))
    // Each keeps the fewest bytes that give the same again.
    let forms: [(Coding, (Int) -> [UInt8], ([UInt8]) -> [UInt8])] = [
      (
        .trimmedZeros(size: size, keeping: keeping), { Array(bytes.prefix($0)) },
        { $0 + repeatElement(0, count: size - $0.count) }
      ),
      (
        .trimmedZeros(size: size, keeping: keeping, leading: true), { bytes.suffix($0) },
        { repeatElement(0, count: size - $0.count) + $0 }
      ),
      (
        .trimmedSign(size: size, keeping: keeping), { bytes.suffix($0) },
        { repeatElement($0.first ?? 0 > 127 ? 255 : 0, count: size - $0.count) + $0 }
      ),
    ]
    for (coding, cut, fill) in forms {
      let wire = (keeping...size).map(cut).first { fill($0) == bytes } ?? bytes
      try expect(coded(bytes, coding), wire, "\(coding)")
      try expect(content(of: wire, coding), bytes, "reading back \(coding)")
    }
  },
  Check("shuffled") { material in
    var chooser = Chooser(seed: UInt64(material.byte()))
    let places = (0..<material.number(in: 2...8)).shuffled(using: &chooser)
    let (bytes, coding) = (material.rest, Coding.shuffled(places.map(UInt8.init)))
    guard bytes.count % places.count == 0 else {
      return try require(
        coded(bytes, coding) == nil && content(of: bytes, coding) == nil, "half a group passes")
    }
    let wire = stride(from: 0, to: bytes.count, by: places.count).flatMap { start in
      places.map { bytes[start + $0] }
    }
    try expect(coded(bytes, coding), wire, "writing")
    try expect(content(of: wire, coding), bytes, "reading back")
  },
  Check("half") { material in
    let (order, bytes) = (material.order(), material.take(4))
    let half = nearestHalf(to: Double(Float(bitPattern: bytes.reduce(0) { $0 * 256 + UInt32($1) })))
    let highFirst = half.map { [UInt8($0 / 256), UInt8($0 % 256)] }
    try expect(
      coded(bytes, .halfFloat(order)), order == .big ? highFirst : highFirst?.reversed(), "writing")
  },
  Check("terminator", words("\u{1}\r\n\0line\r\n")) { material in
    let (stop, escape, bytes) = (
      material.take(material.number(in: 1...3)), material.byte(), material.rest
    )
    func end(in bytes: [UInt8]) -> Int? {
      var isHidden = false
      return bytes.indices.first { index in
        defer { isHidden = !isHidden && escape != 0 && bytes[index] == escape }
        return !isHidden && bytes[index...].starts(with: stop)
      }
    }
    let found = read(bytes) { input in
      _ = try input.narrow(before: stop, escape: escape == 0 ? nil : escape)
      return input.remaining
    }
    try expect(found?.value, end(in: bytes), "the search")
    let wire = written { output in
      output.bytes(bytes)
      try output.terminate(with: stop, escape: escape == 0 ? nil : escape, since: 0)
    }
    try expect(wire, end(in: bytes + stop) == bytes.count ? bytes + stop : nil, "writing")
  },
  Check("padding") { material in
    let (pad, size, text) = (material.byte(), material.number(in: 1...32), material.rest)
    let kept = pad == 0 ? text.prefix { $0 != 0 }.count : text.reversed().drop { $0 == pad }.count
    let found = read(text) { input in
      _ = try input.narrow(trimming: pad)
      return input.remaining
    }
    try expect(found?.value, kept, "trimming")
    let wire = written { output in
      output.bytes(text)
      try output.expectText(since: 0, survivesPadding: pad)
      try output.pad(to: size, since: 0, with: pad)
    }
    try expect(
      wire,
      kept == text.count && kept <= size ? text + repeatElement(pad, count: size - kept) : nil,
      "padding")
    let aligned = (text.count...).first { $0 % size == 0 } ?? 0
    let filled = written { output in
      output.bytes(text)
      output.pad(toMultipleOf: size, since: 0, with: pad)
    }
    try expect(filled, text + repeatElement(pad, count: aligned - text.count), "aligning")
  },
  Check("writer") { material in
    var model: [UInt8] = []
    let shortfall = material.number(in: 1...255)
    func run(_ output: inout ByteWriter) {
      var script = material
      model = []
      for _ in 0..<40 where !script.isEmpty { step(&script, &output, &model) }
    }
    try expect(written(run), model, "a growing writer")
    let size = model.count
    for room in [size, max(0, size - shortfall)] {
      let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: room, alignment: 1)
      defer { buffer.deallocate() }
      let count = try? ByteWriter.fill(buffer) { run(&$0) }
      try expect(
        count.map { Array(buffer[..<$0]) }, room == size ? model : nil, "a buffer of \(room)")
    }
  },
]

/// Does the same to a writer and to an array.
private func step(_ script: inout Material, _ output: inout ByteWriter, _ model: inout [UInt8]) {
  let (place, count) = (script.number(in: 0...model.count), script.number(in: 1...8))
  let start = script.number(in: place...model.count)
  switch script.number(in: 0...7) {
  case 0:
    let bytes = (0..<script.number(in: 0...130)).map { UInt8($0 + count) }
    bytes.withExactCopy { output.fewBytes($0) }
    model += bytes
  case 1:
    let bytes = [UInt8](repeating: UInt8(count), count: script.number(in: 0...2100))
    output.bytes(bytes)
    model += bytes
  case 2:
    let word = script.word()
    output.lowBytes(of: word, count: count)
    model += (0..<count).map { UInt8(word >> (8 * $0) & 255) }
  case 3:
    output.zeros(count: count)
    model += repeatElement(0, count: count)
  case 4:
    output.insertZeros(count: count, at: place)
    model.insert(contentsOf: repeatElement(0, count: count), at: place)
  case 5 where place + count <= model.count:
    let word = script.word()
    output.patch(word, at: place, byteCount: count, .little)
    for index in 0..<count { model[place + index] |= UInt8(word >> (8 * index) & 255) }
  case 6:
    _ = output.move(since: start, to: place, replacing: 0)
    model = Array(model[..<place] + model[start...] + model[place..<start])
  default:
    output.byte(UInt8(count))
    model.append(UInt8(count))
  }
}

func coded(_ content: [UInt8], _ coding: Coding) -> [UInt8]? {
  written { output in
    output.bytes(content)
    try coding.apply(to: &output, since: 0)
  }
}

func content(of wire: [UInt8], _ coding: Coding) -> [UInt8]? {
  read(wire) { try coding.read(from: &$0) { Array($0.rest()) } }?.value
}
