import WirejigCompiler
import WirejigCore

/// How the fields that hold no value are worked out.
extension StructLayout {
  var checksums: [String] {
    structure.fields.compactMap { field in
      guard case .checksum(let span, let checksum) = field.role else { return nil }
      return "\(field.reference) covers \(words(span)). It is \(checksum.recipe)."
    }
  }

  func words(roleOf field: BinaryField) -> String {
    switch field.role {
    case .value, .caseTag: return ""
    case .reserved: return "Write zeros; ignore when reading."
    case .constant(let value): return "Always \(value.words(bits: field.integer.kind.bits))."
    case .constantBytes(let bytes):
      let isText = bytes.allSatisfy { $0 >= 0x20 && $0 < 0x7F }
      let text = ", the text \(Markdown.code(String(decoding: bytes, as: UTF8.self)))"
      return
        "Always \(Describer.bytes(bytes))\(isText ? text : "")."
    case .size(let span, let measure):
      let isRest =
        span.lowerBound == field.mark + 1 && stored.allSatisfy { $0.mark < span.upperBound }
      let subject = isRest && span.count != 1 ? "all later fields" : words(span)
      return measure.words("the number of bytes in \(subject)").sentence
    case .count(let id, let measure):
      return measure.words("the number of elements in \(structure.fields[id].reference)").sentence
    case .checksum(let span, let checksum): return "\(checksum.title) of \(words(span)); see below."
    case .tag(let id): return "The tag of \(structure.fields[id].reference)."
    case .flag(.presence(let names, let state)):
      return Self.flag(state, if: "\(Wording.list(names.map(Markdown.code))) is present")
    case .flag(.width(let fields, let state)):
      let tests = fields.map {
        "\(Markdown.code($0.name)) lies outside \($0.fits.words(\.description))"
      }
      return Self.flag(state, if: Wording.list(tests))
    case .padding(let padding):
      let size = (padding.isAlignment ? "a multiple of " : "") + Wording.count(padding.size, "byte")
      return """
        Fills all from \(stored.first.map(start) ?? "") on up to \(size). \
        Write \(Describer.bytes([padding.byte])); ignore when reading.
        """
    }
  }

  /// The fields that have bytes of their own.
  private var stored: [BinaryField] {
    structure.fields.filter { if case .caseTag = $0.role { false } else { true } }
  }

  private static func flag(_ state: Bool, if test: String) -> String {
    "Write \(state ? 1 : 0) if \(test), else \(state ? 0 : 1)."
  }

  /// The fields between two marks, with the first one's own length or count.
  private func words(_ span: Range<Int>) -> String {
    let fields = stored.filter { span.contains($0.mark) }
    guard let first = fields.first, let last = fields.last else { return "no field" }
    let isOnePart = first.mark == last.mark && first.split.head == nil
    return isOnePart ? start(of: first) : "\(start(of: first)) through \(whole(last))"
  }

  private func start(of field: BinaryField) -> String {
    (field.split.head?.name).map(Markdown.text) ?? whole(field)
  }

  private func whole(_ field: BinaryField) -> String {
    // Nameless fields of one kind are told apart by their order.
    let twins = stored.filter { field.name == "_" && $0.label == field.label }
    let number = twins.count > 1 ? " number \(twins.prefix { $0.id <= field.id }.count)" : ""
    guard case .bits = field.storage else { return field.reference + number }
    return "the bit group with \(field.reference)\(number)"
  }
}

extension Measure {
  /// `the number of bytes in a, divided by 2, plus 1`.
  fileprivate func words(_ length: String) -> String {
    let factor = Rational(WideInteger(multiplier)) / Rational(WideInteger(divisor))
    let offset = Rational(WideInteger(addend)) / Rational(WideInteger(divisor))
    let isShare = !factor.isWhole && (1 / factor).isWhole
    let scaling = isShare ? ", divided by \((1 / factor).exact)" : ", times \(factor.exact)"
    return length + (factor == 1 ? "" : scaling)
      + (offset == 0 ? "" : ", \(offset.isNegative ? "minus" : "plus") \(offset.magnitude.exact)")
  }
}
