import Testing
import WirejigCore

private enum OnlyVersion: String, WireVersion {
  case one

  // swift-format-ignore: NoLeadingUnderscores, AlwaysUseLowerCamelCase
  static var _coreRevision2: Void { () }
  var description: String { rawValue }

  static func < (left: Self, right: Self) -> Bool { false }
}

/// A line of text, which counts the bytes that its parser is shown.
private struct Line: SelfDelimitingMessage {
  struct View: WireView {
    let count: Int

    init(parsing input: inout ByteReader, version: OnlyVersion) throws(DecodeError) {
      Line.bytesShown += input.remaining
      let outer = try input.narrow(before: [13, 10])
      count = input.rest().count
      try input.widen(to: outer)
      try input.skip(2)
    }
  }

  nonisolated(unsafe) static var bytesShown = 0
  let count: Int

  init(_ view: View) { count = view.count }

  func write(to output: inout ByteWriter, version: OnlyVersion) {
    output.bytes([UInt8](repeating: 10, count: count) + [13, 10])
  }
}

struct StreamEffortTests {
  @Test func aLongLineIsNotReadAgainForEachPiece() throws {
    for size in [1, 2, 20] {
      let bytes = try [999, 0, 1000].flatMap { count in
        try Line(decoding: [UInt8](repeating: 10, count: count) + [13, 10], version: .one).encoded(
          version: .one)
      }
      var (lines, counts) = (WireStreamDecoder<Line>(version: .one), [Int]())
      Line.bytesShown = 0
      for start in stride(from: 0, to: bytes.count, by: size) {
        lines.append(bytes[start...].prefix(size))
        while let line = try lines.next() { counts.append(line.count) }
      }
      #expect(counts == [999, 0, 1000] && Line.bytesShown < 2 * bytes.count)
    }
  }
}
