/// A string literal with escapes: Python's `b'\x16H'`, or C's `"\x16\x48"` over several lines.
final class EscapedBlock: TextBlock {
  private let output: TextOutput
  private var bytes: [UInt8] = []
  private var fault: Reading?
  private var wantsMore = false

  init(_ output: TextOutput) { self.output = output }

  static func isStart(_ text: Text) -> Bool {
    text.begins("b'") || text.begins("b\"") || text.begins("\\x")
      || text.first?.isOne(of: "\"'") == true && text.has("\\x")
        && text.dropFirst().prefix { $0 != text.first }.has("\\")
  }

  /// Reads the literal that the text opens with, on this line alone.
  static func take(from rest: inout Text) -> Reading {
    _ = rest.take("b")
    let quote = rest.begins("\\") ? nil : rest.popFirst()
    guard quote != nil || !rest.hasEllipsis else { return .elided }
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      guard byte != quote else { return rest.prefix(4).hasEllipsis ? .elided : .bytes(bytes) }
      guard let value = byte == .ascii("\\") ? escape(&rest) : byte else {
        return .unreadable("it has a faulty escape")
      }
      bytes.append(value)
    }
    return quote == nil ? .bytes(bytes) : .shortened("the closing quote is missing")
  }

  func take(_ line: Text) -> BlockStep {
    var rest = line.trimmed
    if rest.isEmpty { return .wantsMore }
    guard Self.isStart(rest) || rest.begins("\"") else { return .notMine }
    let part = Self.take(from: &rest)
    if let more = part.bytes, output.allows(size: bytes.count + more.count) { bytes += more }
    fault = rest.hasEllipsis ? .elided : part.bytes == nil ? part : nil
    wantsMore = fault == nil && rest.ends("\\")
    return wantsMore ? .wantsMore : .wasLast
  }

  func finish() {
    output.emit(fault ?? (wantsMore ? .shortened("its last line is missing") : .bytes(bytes)))
  }

  private static func escape(_ rest: inout Text) -> UInt8? {
    let radix = rest.take("x") ? 16 : 8
    let digits = rest.prefix(radix == 16 ? 2 : 3).prefix {
      radix == 16 ? $0.isHexDigit : $0.isDigit
    }
    if radix == 16 || !digits.isEmpty {
      rest = rest.dropFirst(digits.count)
      return digits.number(radix: radix).flatMap(UInt8.init(exactly:))
    }
    guard let letter = rest.popFirst() else { return nil }
    // These letters stand for 07 to 0D, in order.
    return Array("abtnvfr".utf8).firstIndex(of: letter).map { UInt8(7 + $0) }
      ?? (letter.isOne(of: "\\'\"") ? letter : nil)
  }
}
