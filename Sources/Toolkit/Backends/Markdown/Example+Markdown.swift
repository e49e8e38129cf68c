import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Example {
  private static let bytesInRow = 16

  /// A valid one as its bytes beside their values.
  var blocks: [String] {
    let name = interpreter.reference.layout.shape.cases.isEmpty ? nil : decoding.value?.caseName
    let subject = name.map { $0 == Shape.unknownKey ? "an unknown case" : Markdown.code($0) }
    let kind = isSample ? "Generated example" : "Example"
    let title =
      "**\(kind)**\(subject.map { " of \($0)" } ?? "")\(circumstances.isEmpty ? "" : " (\(circumstances))")"
    let isCanonical = decoding.value.flatMap { try? interpreter.encode($0) } == bytes
    let head =
      title + (isCanonical ? ":" : ", which a reader accepts but a writer would spell otherwise:")
    guard interpreter.isText, let text = String(validating: bytes) else {
      guard !bytes.isEmpty else { return ["\(head) no bytes at all."] }
      let isTagAlone = decoding.spans.count == 1 && decoding.spans[0].kind == .tag
      return [
        "\(head) \(Describer.bytes(bytes))",
        Markdown.table(["Offset", "Bytes", "Field", "Value"], isTagAlone ? [] : fieldRows),
      ]
    }
    let isJSON = interpreter.isJSON
    let shown = isJSON ? (try? JSONValue(decoding: bytes))?.pretty : nil
    // Line ends are part of the other formats, so they are spelled out.
    let lines = text.unicodeScalars.map { $0 == "\n" ? "\\n\n" : String($0) }.joined()
    return [
      head,
      Markdown.block(
        shown ?? String(lines.dropLast(lines.last == "\n" ? 1 : 0)),
        language: isJSON ? "json" : "text"),
      isJSON ? Markdown.table(["Key", "On the wire", "Means"], meaningRows) : "",
    ]
  }

  /// An invalid one with its fault.
  var faultRow: [String] {
    let text = interpreter.isText ? String(validating: bytes).map(Markdown.code) : nil
    let fault = decoding.errors.first.map { error in
      (error.path.isEmpty ? "" : "\(Markdown.code(error.path)): ") + Markdown.text(error.message)
    }
    return [text ?? Describer.bytes(bytes), circumstances, fault ?? ""]
  }

  private var circumstances: String {
    let type = interpreter.reference.type
    let given = arguments.sorted { $0.key < $1.key }.map {
      "\(Markdown.code($0.key)) = \(Markdown.code($0.value.string ?? $0.value.description))"
    }
    return ((versions == type.versions ? [] : [type.schema.words(for: versions)]) + given).joined(
      separator: "; ")
  }

  private var fieldRows: [[String]] {
    let tag = decoding.spans.first { $0.kind == .tag && $0.path == "tag" }
    let own = tag?.value.string.map { $0 + "." } ?? ""
    return decoding.spans.map { span in
      var path = span.path.hasPrefix(own) ? String(span.path.dropFirst(own.count)) : span.path
      if path.hasSuffix("(size)") { path = path.dropLast("(size)".count) + "(length)" }
      if span.kind == .tag {
        path = path.dropLast("tag".count) + (span.bytes.isEmpty ? "(case)" : "(tag)")
      }
      let shown = bytes(of: span)
      let hex = [
        shown.isEmpty ? "" : Describer.bytes(shown.prefix(Self.bytesInRow)),
        shown.count > Self.bytesInRow ? "…" : "", span.bits?.words ?? "",
      ]
      return [
        String(span.bytes.lowerBound), hex.paragraph, path.isEmpty ? "" : Markdown.code(path),
        words(span),
      ]
    }
  }

  private func bytes(of span: FieldSpan) -> ArraySlice<UInt8> {
    bytes[span.bytes.clamped(to: bytes.indices)]
  }

  /// The numbers that stand for something else.
  private var meaningRows: [[String]] {
    decoding.spans.compactMap { span in
      guard span.kind == .value,
        case .number(let number)? = try? JSONValue(
          decoding: bytes(of: span)),
        span.value != .number(number)
      else { return nil }
      return [
        span.path.isEmpty ? "" : Markdown.code(span.path), Markdown.code(number.description),
        words(span),
      ]
    }
  }

  private func words(_ span: FieldSpan) -> String {
    guard span.kind != .ignored else { return "ignored" }
    guard span.value != .null else { return "no value" }
    if let unknown = span.value[Shape.unknownKey] { return "unknown: \(Markdown.code(unknown))" }
    guard span.value.string != Shape.unknownKey || span.kind != .tag else { return "unknown" }
    let own = bytes(of: span)
    if span.kind == .derived, let number = WideInteger(span.value) {
      return number.words(bits: span.bits?.count ?? 8 * min(max(own.count, 1), 8))
    }
    guard let text = span.value.string else {
      return Markdown.code(span.value) + (span.unit.map { " \(Markdown.text($0))" } ?? "")
    }
    if text == Hex.string(own) { return Wording.count(own.count, "byte") }
    // Text from the wire keeps its quotes, and the name of a case has none.
    return span.kind != .tag && own.elementsEqual(text.utf8)
      ? Markdown.code(span.value) : Markdown.code(text)
  }
}

extension String {
  fileprivate init?(validating bytes: [UInt8]) {
    self.init(decoding: bytes, as: UTF8.self)
    guard utf8.elementsEqual(bytes) else { return nil }
  }
}
