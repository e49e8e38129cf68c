import WirejigCore

/// A JSON document on one line or many. It is not judged here, only told from its neighbours, so
/// that a malformed one is still one message.
final class JSONBlock: TextBlock {
  private let output: TextOutput
  private let topic: String?
  /// Looks for bytes in a document that is no message itself. False if it holds none.
  private let search: (Text) -> Bool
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

  init(
    _ output: TextOutput, topic: String? = nil, search: @escaping (Text) -> Bool = { _ in false }
  ) {
    (self.output, self.topic, self.search) = (output, topic, search)
  }

  static func isStart(_ text: Text) -> Bool {
    let inside = text.dropFirst().drop(while: \.isBlank)
    switch text.first {
    case .ascii("{") where inside.first == .ascii("\""): return true
    case .ascii("{"): return !inside.begins("length =") && ListBlock.start(in: text) == nil
    case .ascii("\""): return inside.drop { $0 != .ascii("\"") }.begins("\":")
    case .ascii("["):
      guard let first = inside.first, !first.isOne(of: "{[\""), !inside.begins("AnyHashable(")
      else { return true }
      // Logs open their lines with a time or a tag in brackets.
      let tail = inside.after("]") ?? []
      if inside.before("]").contains(where: { $0.isOne(of: "[{\"") }), text.isJSON { return true }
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
    // A string never spans lines, so one that lacks its quote spoils only its own.
    var nesting = Nesting()
    depth += content.reduce(0) { nesting.add($1) }
    guard depth <= 0, !isBroken else { return .wantsMore }
    isWhole = lineCount == 1 || text.isJSON || byteList != nil || isDescription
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

  /// How Swift and Objective-C print a dictionary: `["a": 1]` and `{ a = 1; }`.
  private var isDescription: Bool {
    let inside = text.dropFirst().drop(while: \.isJSONSpace).prefix(256)
    guard !inside.begins("AnyHashable(") else { return true }
    let afterKey =
      inside.begins("\"") ? inside.dropFirst().after("\"") : inside.drop { !$0.isOne(of: " :\"") }
    return text.begins("[")
      ? inside.begins("\"") && afterKey?.begins(": ") == true
      : afterKey?.begins(" = ") == true && text.has(";")
  }

  /// `[22, 72]` is JSON, but far more often a printed array of bytes.
  private var byteList: Reading? {
    let options = output.options
    guard options.input == .auto, options.expects != .json, topic == nil else { return nil }
    let document = text.prefix(length).dropping(suffix: ";").dropping(suffix: ",")
    let isClosed = document.last?.isOne(of: "]}") == true
    let inside = document.dropFirst().dropLast(isClosed ? 1 : 0).trimmed
    guard inside.first?.isOne(of: "\"{[") != true, !inside.isEmpty || options.expects == .binary,
      let list = ByteList(inside)
    else { return nil }
    if case .unreadable = list.reading, options.expects != .binary { return nil }
    guard depth <= 0 else { return .unclosed }
    // Go prints decimal in this way, and PacketLogger hex.
    return inside.has(" ") && !inside.has(",") && ByteList.isInEitherBase(inside)
      ? .hexOrDecimal : list.reading
  }

  private func emit(_ document: Text) {
    let expects = output.options.expects
    if topic != nil || output.options.input != .auto {
      output.emit(json: document, topic: topic)
    } else if let list = byteList {
      output.emit(list)
    } else if !document.withUnsafeBytes(readAsLog) {
      let isText = document.dropFirst().trimmed.first?.isOne(of: "\"{[") == true
      let mayHoldBytes = expects == .binary || expects == .anything && !document.isJSON && !isText
      if mayHoldBytes && search(Text(document.map { $0.isJSONSpace ? 0x20 : $0 })) { return }
      let advice =
        "it is a printed dictionary, which hides the types; print it with JSONSerialization"
      if isDescription {
        output.emit(.unreadable(advice))
      } else if expects == .binary && isText {
        output.passOver(line: output.line)
      } else {
        output.emit(json: document)
      }
    }
  }

  private func readAsLog(_ document: Bytes) -> Bool {
    HARReader(sink: output.sink).read(document) || MosquittoJSON.read(document, output)
  }
}
