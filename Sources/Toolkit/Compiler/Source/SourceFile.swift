import WirejigCore

/// The text of one spec, as UTF-8 with LF line ends however it was saved.
package final class SourceFile: Sendable {
  package let path: String
  package let utf8: [UInt8]
  let lineStarts: [Int]

  package convenience init(path: String, text: String) {
    self.init(path: path, bytes: Array(text.utf8))
  }

  package init(path: String, bytes: [UInt8]) {
    var text = Self.transcoded(bytes)
    if text.starts(with: [0xEF, 0xBB, 0xBF]) { text.removeFirst(3) }
    let utf8 = Self.offsets(after: .ascii("\r"), in: text).isEmpty ? text : Self.withLineFeeds(text)
    self.path = path
    self.utf8 = utf8
    lineStarts = [0] + Self.offsets(after: .ascii("\n"), in: utf8)
  }

  /// Each run of the program does this for all built-in specs, and a debug build makes closures slow.
  private static func offsets(after byte: UInt8, in text: [UInt8]) -> [Int] {
    text.withUnsafeBufferPointer { buffer in
      guard let base = buffer.baseAddress else { return [] }
      var (offsets, offset) = ([Int](), 0)
      let count = buffer.count
      while offset < count {
        if base[offset] == byte { offsets.append(offset + 1) }
        offset += 1
      }
      return offsets
    }
  }

  private static func withLineFeeds(_ text: [UInt8]) -> [UInt8] {
    text.indices.compactMap { index in
      guard text[index] == .ascii("\r") else { return text[index] }
      return text.dropFirst(index + 1).first == .ascii("\n") ? nil : .ascii("\n")
    }
  }

  private static func transcoded(_ bytes: [UInt8]) -> [UInt8] {
    guard bytes.count % 2 == 0, let wide = UTF16Text(opening: bytes) else {
      return bytes
    }
    return Array(String(decoding: wide.units(in: bytes), as: UTF16.self).utf8)
  }

  package func text(_ range: Range<Int>) -> String { String(decoding: utf8[range], as: UTF8.self) }

  /// The line that holds an offset: its number from 1, and its bytes without the line end.
  func line(at offset: Int) -> (number: Int, range: Range<Int>) {
    var (low, high) = (0, lineStarts.count)
    while high - low > 1 {
      let middle = (low + high) / 2
      if lineStarts[middle] <= offset { low = middle } else { high = middle }
    }
    return (
      low + 1, lineStarts[low]..<(high < lineStarts.count ? lineStarts[high] - 1 : utf8.count)
    )
  }
}

/// A stretch of a spec's text.
package struct SpecPlace: Hashable, Sendable, CustomStringConvertible {
  package let file: SourceFile
  package let range: Range<Int>

  package var line: Int { file.line(at: range.lowerBound).number }

  /// Counted in characters, from 1.
  package var column: Int {
    file.text(file.line(at: range.lowerBound).range.lowerBound..<range.lowerBound).count + 1
  }

  package var text: String { file.text(range) }

  package var description: String { "\(file.path):\(line):\(column)" }

  func through(_ other: SpecPlace) -> SpecPlace {
    SpecPlace(file: file, range: range.lowerBound..<max(range.upperBound, other.range.upperBound))
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.file === right.file && left.range == right.range
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(range) }
}
