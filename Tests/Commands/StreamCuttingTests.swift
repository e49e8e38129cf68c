import Testing
import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigTestSupport
import WirejigValidator

/// Frames of several designs, laid out here by hand, through the validator in this process.
struct StreamCuttingTests {
  enum Design: String, CaseIterable {
    case marked = "Marked"
    case checked = "Checked"
    case stuffed = "Stuffed"
    case bare = "Bare"
    case line = "Line"

    /// With any damage, the others can be told from junk.
    static let robust: [Self] = [.marked, .checked, .stuffed]

    func frame(_ body: [UInt8]) -> [UInt8] {
      let covered = [UInt8(body.count)] + body
      var crc: UInt16 = 0xFFFF
      for byte in covered {
        crc = (0..<8).reduce(crc ^ UInt16(byte)) { sum, _ in sum >> 1 ^ (sum & 1 == 1 ? 0xA001 : 0)
        }
      }
      let checked = covered + [UInt8(crc & 0xFF), UInt8(crc >> 8)]
      return switch self {
      case .marked: [0xA5] + checked
      case .checked: checked
      case .stuffed:
        checked.flatMap { $0 == 0xC0 ? [0xDB, 0xDC] : $0 == 0xDB ? [0xDB, 0xDD] : [$0] } + [0xC0]
      case .bare: [0] + covered
      case .line: Array(#"{"percent":\#(body.count == 2 ? body[1] : UInt8(body.count))}"#.utf8)
      }
    }

    func frames(seed: UInt64) -> [[UInt8]] {
      var dice = SeededGenerator(seed: seed)
      return (0..<5).map {
        frame($0 % 2 == 0 ? [1] + dice.bytes(count: 3 + $0) + [0xA5] : [2, UInt8(20 * $0)])
      }
    }
  }

  private final class Reader: RecordSink {
    private static let spec = """
      protocol S { byteOrder big }
      binary union Body: u8 { data = 1: bytes, level { percent: u8 @range(0...100) } }
      binary struct Checked { size: u8 = size(body), body: Body, check: u16 @littleEndian = crc16Modbus(size...body) }
      binary struct Marked { _: u8 = 0xA5, include Checked }
      binary alias Stuffed = Checked @stuffing(slip) @terminator(0xC0) @filler(0xC0)
      binary struct Bare { size: u16 = size(body), body: Body }
      json struct Line { percent: u8 @range(0...100) }
      binary alias Ended = Line @terminator("\\n")
      binary struct Long { size: u16 = size(body), body: [u8], check: u8 = sum(body) }
      """

    private let catalog = Catalog(SpecLibrary([SourceFile(path: "s.wire", text: spec)]))
    private var options: ValidationOptions
    private var parts: [(status: String, bytes: [UInt8], frames: [Int])] = []

    convenience init(_ design: Design) throws { try self.init(type: design.rawValue) }

    init(type: String) throws {
      _ = catalog.library.compileAll()
      options = ValidationOptions(type: try catalog.choose("S.\(type)"))
      (options.isStream, options.bindings) = (true, ["tcp:7000=S.\(type)"])
      options.capture.limits.messageSize = 1 << 16
    }

    var valid: [[UInt8]] { parts.filter { $0.status == "valid" }.map(\.bytes) }
    var statuses: [String] { parts.map(\.status) }
    var frames: [[Int]] { parts.map(\.frames) }

    func read(segments: [[UInt8]]) throws -> Reader {
      options.capture.input = .auto
      return try read(Conversation(port: 7000, segments.map { .client($0) }).bytes)
    }

    func read(serial bytes: [UInt8]) throws -> Reader {
      options.capture.input = .raw
      return try read(bytes)
    }

    func read(guessing bytes: [UInt8]) throws -> Reader {
      options.capture.input = .auto
      return try read(bytes)
    }

    private func read(_ bytes: [UInt8]) throws -> Reader {
      parts = []
      _ = try Validator(catalog, options: options, into: self).validate(bytes: bytes)
      return self
    }

    func receive(_ record: Record) {
      let verdict = record.verdict
      let status =
        verdict.status == .skipped
        ? "junk \(verdict.bytes.count)" : verdict.problems.first?.code.rawValue
      parts.append((status ?? "valid", Array(verdict.bytes), record.frames))
    }

    func note(_ text: String, at place: InputPlace) {}
  }

  @Test(arguments: Design.allCases) func aStreamMayBeCutAnywhere(design: Design) throws {
    let (reader, frames) = (try Reader(design), design.frames(seed: 1))
    let stream = Array(frames.joined())
    for cut in 1..<stream.count {
      #expect(
        try reader.read(segments: [Array(stream[..<cut]), Array(stream[cut...])]).valid == frames,
        "\(cut)")
      #expect(reader.statuses.count == frames.count)
      // The handshake takes two frames.
      #expect(reader.frames[0] == (cut < frames[0].count ? [3, 4] : [3]))
    }
    #expect(try reader.read(segments: stream.map { [$0] }).valid == frames)
  }

  @Test(arguments: Design.robust) func aCaptureMayStartAndEndAnywhere(design: Design) throws {
    let (reader, frames) = (try Reader(design), design.frames(seed: 2))
    let stream = Array(frames.joined())
    for cut in 1..<frames[0].count {
      #expect(
        try reader.read(serial: Array(stream.dropFirst(cut).dropLast(cut))).valid
          == Array(frames[1..<4]))
      #expect(
        reader.statuses.allSatisfy {
          ["valid", "capture-gap"].contains($0) || $0.hasPrefix("junk")
        }, "\(reader.statuses)")
    }
  }

  @Test(arguments: Design.robust) func aFlippedBitCostsOnlyItsFrame(design: Design) throws {
    let reader = try Reader(design)
    for seed in 0..<UInt64(Effort.rounds(1, thorough: 20)) {
      let frames = design.frames(seed: seed)
      for bit in 0..<8 * frames[2].count {
        var damaged = frames
        damaged[2][bit / 8] ^= 1 << (bit % 8)
        let (stream, others) = (Array(damaged.joined()), Array(frames[..<2] + frames[3...]))
        #expect(
          try reader.read(serial: stream).valid == others,
          "seed \(seed), bit \(bit): \(reader.statuses)")
        #expect(
          try reader.read(segments: stream.map { [$0] }).valid == others, "seed \(seed), bit \(bit)"
        )
        guard bit / 8 == frames[2].count - 2, design != .stuffed else { continue }
        #expect(reader.statuses == ["valid", "valid", "bad-checksum", "valid", "valid"])
      }
    }
  }

  @Test(arguments: Design.allCases) func aWholeFrameThatBreaksARuleIsInvalid(design: Design) throws
  {
    let (good, bad) = (design.frame([2, 50]), design.frame([2, 101]))
    let stream = [good, bad, bad, good, bad]
    let expected = ["valid", "out-of-range", "out-of-range", "valid", "out-of-range"]
    let reader = try Reader(design)
    #expect(try reader.read(serial: Array(stream.joined())).statuses == expected)
    #expect(try reader.read(segments: Array(stream.joined()).map { [$0] }).statuses == expected)
    #expect(try reader.read(segments: [bad, good]).statuses == ["out-of-range", "valid"])
  }

  @Test(arguments: [Design.marked, .checked, .stuffed]) func textBetweenFramesIsOneRunOfJunk(
    design: Design
  ) throws {
    let (good, text) = (design.frame([2, 50]), Array("boot: ok\r\n".utf8))
    #expect(
      try Reader(design).read(serial: text + good + text + good).statuses == [
        "junk 10", "valid", "junk 10", "valid",
      ])
  }

  @Test func aBadChecksumAmidTextIsStillAMessage() throws {
    let (good, text) = (Design.marked.frame([2, 50]), Array("tick\n".utf8))
    let stream = good + text + good.dropLast() + [~good[good.count - 1]] + text + good
    #expect(
      try Reader(.marked).read(serial: stream).statuses == [
        "valid", "junk 5", "bad-checksum", "junk 5", "valid",
      ])
  }

  @Test func framesInsideAFrameAreItsContent() throws {
    let inner = Array(Design.marked.frames(seed: 3).joined())
    let outer = Design.marked.frame([1] + inner)
    #expect(try Reader(.marked).read(segments: outer.map { [$0] }).valid == [outer])
  }

  @Test func aMalformedLineOfJSONCostsOnlyItself() throws {
    let text = "{\"percent\":1}\r\n{\"percent\":2\n{\"percent\" 3}\n\n{\"percent\":4}\n"
    #expect(
      try Reader(.line).read(serial: Array(text.utf8)).statuses == [
        "valid", "truncated", "invalid-json", "valid",
      ])
  }

  @Test func aLineThatWasCutSwallowsNoOther() throws {
    let text = "{\"percent\":1}\n{\"more\":[\n{\"percent\":2}\n{\"percent\":3}\n"
    #expect(try Reader(.line).read(serial: Array(text.utf8)).valid.count == 3)
  }

  @Test func theRestOfALineIsJunkAndWholeLinesAreMessages() throws {
    let text = "cent\":1}\n{\"percent\":101}\n{\"percent\":2}\nboot{\"percent\":3}\n"
    #expect(
      try Reader(type: "Ended").read(serial: Array(text.utf8)).statuses == [
        "junk 9", "out-of-range", "valid", "junk 4", "valid",
      ])
  }

  @Test(arguments: [2, 20]) func framesThatAreAllWrongAreInvalid(count: Int) throws {
    let high = Array(repeatElement(Design.bare.frame([2, 101]), count: count).joined())
    #expect(
      try Reader(.bare).read(serial: high).statuses
        == Array(repeating: "out-of-range", count: count))
    var swapped = Design.checked.frame([2, 7])
    swapped.swapAt(3, 4)
    #expect(
      try Reader(.checked).read(serial: Array(repeatElement(swapped, count: count).joined()))
        .statuses == Array(repeating: "bad-checksum", count: count))
  }

  @Test func aNoisyDumpOfJSONIsNoLog() throws {
    var dice = SeededGenerator(seed: 3)
    let lines = (0..<100).map { Design.line.frame([2, UInt8($0)]) }
    var dump: [UInt8] = []
    for (index, line) in lines.enumerated() {
      dump += line + [10]
      if index % 10 == 9 { dump += [0x81, 0x01] + dice.bytes(count: 4).map { $0 | 0x80 } }
    }
    #expect(try Reader(.line).read(guessing: dump).valid == lines)
  }

  @Test func framesAreFoundAfterMuchNoise() throws {
    let frames: [[UInt8]] = [[0, 1, 9, 9], [0, 2, 1, 2, 3], [0, 3, 1, 2, 3, 6], [0, 1, 7, 7]]
    #expect(
      try Reader(type: "Long").read(serial: Array(repeating: 0x13, count: 12_000) + frames.joined())
        .valid == frames)
  }

  @Test func aMessagePastTheLimitIsRefused() throws {
    let stream = Design.line.frame([2, 1]) + Array("[".utf8) + repeatElement(0x20, count: 1 << 17)
    #expect(try Reader(.line).read(serial: stream).statuses.prefix(2) == ["valid", "over-limit"])
  }
}
