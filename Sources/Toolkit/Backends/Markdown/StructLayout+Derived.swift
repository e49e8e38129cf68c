import WirejigCompiler
import WirejigCore

/// How the fields that hold no value are worked out.
extension StructLayout {
  var checksums: [String] {
    structure.fields.compactMap { field in
      guard case .checksum(let covered, let checksum) = field.role else { return nil }
      return "\(field.reference) covers \(words(covered)). It is \(checksum.recipe)."
    }
  }

  /// The values that have no bytes, and the lengths that fields go by.
  var computations: [String] {
    structure.fields.compactMap { field in
      if field.lengthTest != nil {
        return
          "An encoder must see to it that \(field.reference) holds just if the fields under it are there."
      }
      guard case .computed(let composition) = field.role else { return nil }
      let notes = describer.cell(field.notes, describer.facts(.integer(field.integer)))
      return
        "The raw value of \(field.reference) is \(Markdown.code(composition.text)), in whole numbers"
        + (composition.sign == nil ? "" : ", where `sign` is -1 for true and 1 for false")
        + ". \(notes)"
    }
  }

  private func words(_ covered: [Covered]) -> String {
    covered.map { piece in
      switch piece {
      case .span(let span): words(span)
      case .bytes(let bytes): "\(Describer.bytes(bytes)), which is not sent"
      case .salt(let id): "the salt of the case of \(structure.fields[id].reference)"
      }
    }.joined(separator: ", then ")
  }

  func words(roleOf field: BinaryField) -> String {
    switch field.role {
    case .value, .caseTag, .computed: return ""
    case .part: return "Part of a value that is computed below."
    case .reserved(let filling):
      let own =
        field.type.bits == nil
        ? filling.map(Describer.bytes) : filling.map { _ in "\(field.fillingBits)" }
      return "Write \(own ?? "zeros"); ignore when reading."
    case .echo(let id, let factor, let addend):
      return Measure(multiplier: factor, addend: addend).words(
        "the raw integer of \(structure.fields[id].reference)"
      ).sentence
    case .flag(.change(let ids, let state)):
      let names = Wording.list(ids.map { structure.fields[$0].reference })
      return Self.flag(state, if: "this is the first element, or \(names) differs from the last")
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
    case .checksum(let covered, let checksum):
      return "\(checksum.title) of \(words(covered)); see below."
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
    structure.fields.filter(\.hasBytes)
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
    guard field.type.bits != nil else { return field.reference + number }
    return "the bit group with \(field.reference)\(number)"
  }
}

extension Measure {
  /// `the number of bytes in a, divided by 2, plus 1`.
  func words(_ length: String) -> String {
    let factor = Rational(WideInteger(multiplier)) / Rational(WideInteger(divisor))
    let offset = Rational(WideInteger(addend)) / Rational(WideInteger(divisor))
    let isShare = !factor.isWhole && (1 / factor).isWhole
    let scaling = isShare ? ", divided by \((1 / factor).exact)" : ", times \(factor.exact)"
    return length + (factor == 1 ? "" : scaling)
      + (offset == 0 ? "" : ", \(offset.isNegative ? "minus" : "plus") \(offset.magnitude.exact)")
  }
}
