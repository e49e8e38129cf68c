import WirejigCore
import WirejigInterpreter
import WirejigValidator

/// The rows that explain one layer: offset, bytes, field, and its value or fault.
struct FieldTable {
  private static let bytesShown = 8

  private let verdict: Verdict
  /// In text, a value is its own bytes.
  private let showsBytes: Bool
  /// The case of a message that is a union. Its tag names it, so the other paths need not.
  private let caseName: String?

  init(_ verdict: Verdict) {
    self.verdict = verdict
    showsBytes = verdict.type.interpreter?.isText != true
    let tag = verdict.spans.first { $0.kind == .tag && $0.path == "tag" }
    caseName = if case .string(let name) = tag?.value { name } else { nil }
  }

  var rows: [[String]] {
    let fields = verdict.spans.filter { showsBytes || $0.kind != .ignored }.map {
      (offset: $0.bytes.lowerBound, cells: cells(for: $0))
    }
    let faults = verdict.problems.map { (offset: $0.offset ?? .max, cells: cells(for: $0)) }
    let rows = (fields + faults).sorted { $0.offset < $1.offset }.map(\.cells)
    // A message with no fields, such as `{}`, still has a value.
    return rows.isEmpty ? verdict.value.map { [["0", "", "", $0.description]] } ?? [] : rows
  }

  private func cells(for span: FieldSpan) -> [String] {
    var text = span.kind == .ignored ? "" : span.value.description.abridged(to: 160)
    if showsBytes, case .string(let word) = span.value, isName(word, of: span) { text = word }
    if let unit = span.unit, span.value != .null { text += " \(unit)" }
    let bits = span.bits.map {
      $0.count == 1 ? "bit \($0.lowerBound)" : "bits \($0.upperBound - 1)-\($0.lowerBound)"
    }
    let marks = [bits, span.isConvention ? "convention" : nil].compactMap { $0 }
    if !marks.isEmpty { text += "\(text.isEmpty ? "" : "  ")(\(marks.joined(separator: ", ")))" }
    return [String(span.bytes.lowerBound), hex(span.bytes), name(span.path), text]
  }

  private func cells(for problem: Problem) -> [String] {
    let text =
      (problem.severity == .warning ? "warning: " : showsBytes ? "" : "error: ") + problem.cause
    guard let offset = problem.offset else { return ["", "", name(problem.path), text] }
    // Where reading stopped, the bytes that are left belong beside the fault.
    let isRead = verdict.spans.contains { $0.bytes.upperBound > offset }
    let bytes = isRead || offset >= verdict.bytes.count ? "" : hex(offset..<verdict.bytes.count)
    return [String(offset), bytes, name(problem.path), text]
  }

  /// Names of cases, hex and UUIDs go without quotes. Text from the wire keeps them.
  private func isName(_ word: String, of span: FieldSpan) -> Bool {
    let bytes = verdict.bytes[span.bytes.clamped(to: verdict.bytes.indices)]
    let isVerbatim =
      bytes.starts(with: word.utf8) || bytes.reversed().starts(with: word.utf8.reversed())
    return span.kind == .tag || !isVerbatim && word.utf8.count <= 160 && !word.contains(" ")
  }

  private func name(_ path: String) -> String {
    guard let caseName, path.hasPrefix(caseName + ".") else { return path }
    return String(path.dropFirst(caseName.count + 1))
  }

  private func hex(_ range: Range<Int>) -> String {
    guard showsBytes else { return "" }
    let bytes = verdict.bytes[range.clamped(to: verdict.bytes.indices)]
    let text = Hex.string(bytes.prefix(Self.bytesShown), separator: " ")
    return bytes.count > Self.bytesShown ? text + " …" : text
  }
}
