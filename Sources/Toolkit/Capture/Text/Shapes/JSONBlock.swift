import WirejigCore

/// A JSON document on one line or many. It is not judged here, only told from its neighbours, so
/// that a malformed one is still one message.
final class JSONBlock: TextBlock {
  private let output: TextOutput
  private let topic: String?
  private var text = Text()
  /// The length without trailing blank and comment lines.
  private var length = 0
  private var indent = 0
  private var depth = 0
  private var lineCount = 0
  /// The brackets closed too early, so only the next document can show where this one ends.
  private var isBroken = false
  /// Every line so far opens an object in the first column, as in a file of one a line.
  private var isOneALine = true
  private var isWhole = false

  init(_ output: TextOutput, topic: String? = nil) { (self.output, self.topic) = (output, topic) }

  static func isStart(_ text: Text) -> Bool {
    let inside = text.dropFirst().drop(while: \.isBlank)
    switch text.first {
    case .ascii("{") where inside.first == .ascii("\""): return true
    case .ascii("{"): return !inside.begins("length =") && ListBlock.start(in: text) == nil
    case .ascii("\""): return inside.drop { $0 != .ascii("\"") }.begins("\":")
    case .ascii("["):
      guard let first = inside.first, !first.isOne(of: "{[\"") else { return true }
      // Logs open their lines with a time or a tag in brackets.
      let tail = inside.after("]") ?? []
      return tail.allSatisfy { $0.isOne(of: "],; ") } && !inside.before("]").has(":")
        && (!first.isLetter || ["true", "false", "null"].contains(where: inside.begins)
          || ByteList(inside.before("]")) != nil)
    default: return false
    }
  }

  func take(_ line: Text) -> BlockStep {
    let content = line.trimmed
    let column = content.startIndex - line.startIndex
    if lineCount == 0 {
      indent = column
      isBroken = content.first == .ascii("\"") && Self.isStart(content)
    } else if column <= indent && startsAnother(content) {
      return .notMine
    }
    guard output.allows(size: text.count + line.count) else { return .wantsMore }
    if lineCount == 0 {
      text = line.drop(while: \.isBlank)
    } else {
      text += [[0x0A], line].joined()
    }
    lineCount += 1
    guard !content.isEmpty, !content.isComment else { return .wantsMore }
    length = text.count - (line.endIndex - content.endIndex)
    isOneALine = isOneALine && column == 0 && content.begins("{\"")
    depth += Self.depthChange(in: content)
    guard depth <= 0, !isBroken else { return .wantsMore }
    isWhole = lineCount == 1 || text.isJSON || byteList != nil
    isBroken = !isWhole
    return isWhole ? .wasLast : .wantsMore
  }

  func finish() {
    let document = text.prefix(length)
    guard !isWhole && isOneALine && lineCount > 1 else { return emit(document) }
    var rest = document
    while !rest.isEmpty {
      let line = rest.take { $0 != 0x0A }
      if line.begins("{") { emit(line.trimmed) }
      rest = rest.dropFirst()
      output.line += 1
    }
  }

  private func startsAnother(_ line: Text) -> Bool {
    guard line.first?.isOne(of: "{[") == true else {
      // In a log, the next line's topic; after a broken document's last bracket, anything.
      let isAfterEnd = isBroken && depth <= 0 && text.prefix(length).ends("\n}")
      return (topic != nil || isAfterEnd)
        && line.first.map { $0.isLetter || $0.isOne(of: "$/") } == true
        && line.has(" ") && (isAfterEnd || !line.before(" ").has(":"))
    }
    if isBroken { return true }
    let last = text.prefix(length).last ?? 0
    if text.first == .ascii("[") { return lineCount == 1 && !last.isOne(of: "[,:") }
    return !last.isOne(of: "[,:") || last == .ascii(",") && depth == 1
  }

  /// A string never spans lines, so one that lacks its quote spoils only its own.
  private static func depthChange(in line: Text) -> Int {
    var (change, isInString, isEscaped) = (0, false, false)
    for byte in line {
      if isInString {
        isInString = isEscaped || byte != .ascii("\"")
        isEscaped = !isEscaped && byte == .ascii("\\")
      } else if byte == .ascii("\"") {
        isInString = true
      } else if byte | 0x20 == .ascii("{") {
        change += 1
      } else if byte | 0x20 == .ascii("}") {
        change -= 1
      }
    }
    return change
  }

  /// `[22, 72]` is JSON, but far more often a printed array of bytes.
  private var byteList: ByteList? {
    let options = output.options
    guard options.input == .auto, options.expects != .json, topic == nil else { return nil }
    let document = text.prefix(length).dropping(suffix: ";").dropping(suffix: ",")
    let isClosed = document.last?.isOne(of: "]}") == true
    let inside = document.dropFirst().dropLast(isClosed ? 1 : 0).trimmed
    guard inside.first?.isOne(of: "\"{[") != true, !inside.isEmpty || options.expects == .binary,
      let list = ByteList(inside)
    else { return nil }
    if case .unreadable = list.reading, options.expects != .binary { return nil }
    return list
  }

  private func emit(_ document: Text) {
    if let topic { return output.emit(.bytes(Array(document)), as: .topic(topic)) }
    if let list = byteList {
      guard depth <= 0 else { return output.emit(.shortened("the closing bracket is missing")) }
      if list.isDecimal && output.options.expects != .binary {
        output.noteGuess("a list of bytes", otherwise: .json, reads: "JSON")
      }
      return output.emit(list.reading)
    }
    document.withUnsafeBytes { bytes in
      let isAuto = output.options.input == .auto
      if isAuto && (HARReader(sink: output.sink).read(bytes) || MosquittoJSON.read(bytes, output)) {
        return
      }
      output.sink.deliver(bytes, as: .json, at: Place(number: output.line, unit: .line))
    }
  }
}
