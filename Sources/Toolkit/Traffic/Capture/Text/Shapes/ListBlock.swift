/// An array in source code, or rows of numbers that each end in a comma.
final class ListBlock: TextBlock {
  private let output: TextOutput
  private let count: Int?
  private var text = Text()
  private var closer: UInt8?
  private var hasBegun = false
  private var isClosed = false
  private var isInComment = false

  init(_ output: TextOutput, count: Int?) { (self.output, self.count) = (output, count) }

  /// The size in a C declaration such as `uint8_t a[6] = {`.
  static func declaredCount(in line: Text) -> Int? {
    let declaration = line.before("=").trimmed
    guard declaration.ends("]"), declaration.before("[").has(" "),
      line.after("=")?.trimmed.begins("[") == false
    else { return nil }
    return declaration.after("[")?.dropLast().number()
  }

  /// Where the list starts, past any declaration, whose digits are not data.
  static func start(in line: Text) -> Text? {
    let code = line.before("/").trimmed
    if code.ends(",") || code.ends(";"), line.first?.isDigit == true || line.begins("-"),
      case .bytes = ByteList(code.dropping(suffix: ";"))?.reading
    {
      return line
    }
    let declaration = line.before("=").before("{")
    // A logger's prefix has brackets too.
    guard line.first?.isDigit != true, !declaration.begins("["), !declaration.has("("),
      !declaration.has("]:")
    else { return nil }
    let isArray = declaration.has("[") && declaration.has("]")
    var value = line.after("=")?.trimmed ?? line
    if isArray, let brace = line.firstIndex(of: .ascii("{")) { value = line[brace...] }
    if value.take("byteArrayOf") { return value.begins("(") ? value : nil }
    _ = value.take("Data(") || value.take("bytes(")
    guard let opener = value.first else { return isArray ? value : nil }
    guard opener.isOne(of: "{[") else { return nil }
    let inside = value.dropFirst().before("/").prefix { !$0.isOne(of: "}]") }.trimmed
    if inside.isEmpty { return isArray || opener == .ascii("[") && line.has("=") ? value : nil }
    let tail = value.drop { !$0.isOne(of: "}]") }.before("/")
    return ByteList(inside) != nil && tail.allSatisfy({ $0.isOne(of: "}]); ") }) ? value : nil
  }

  func take(_ line: Text) -> BlockStep {
    var code = withoutComments(line).trimmed
    guard let first = code.first, output.allows(size: text.count + code.count) else {
      return .wantsMore
    }
    if !hasBegun, let index = Array("{[(".utf8).firstIndex(of: first) {
      closer = Array("}])".utf8)[index]
      code = code.dropFirst()
    }
    hasBegun = true
    guard let closer else {
      guard ByteList(code) != nil else { return .notMine }
      text += code.dropping(suffix: ";") + [0x20]
      return code.ends(",") ? .wantsMore : .wasLast
    }
    let end =
      closer == .ascii(")")
      ? code.dropping(suffix: ";").dropping(suffix: ")") : code.prefix { $0 != closer }
    isClosed = end.count < code.count
    text += end + [0x20]
    return isClosed ? .wasLast : .wantsMore
  }

  func finish() {
    let list = hasBegun ? ByteList(text)?.reading : nil
    var reading = list ?? .unreadable("the array holds something other than bytes")
    if closer == nil && ByteList.isInEitherBase(text) { reading = .hexOrDecimal }
    output.emit(closer == nil || isClosed ? reading.expecting(count: count) : .unclosed)
  }

  private func withoutComments(_ line: Text) -> Text {
    var (rest, code) = (line, Text())
    while let byte = rest.first {
      if rest.take(isInComment ? "*/" : "/*") {
        isInComment.toggle()
        code.append(0x20)
      } else if !isInComment && (rest.begins("//") || rest.begins("# ")) {
        break
      } else {
        if !isInComment { code.append(byte) }
        rest = rest.dropFirst()
      }
    }
    return code
  }
}
