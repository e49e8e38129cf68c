import WirejigCompiler
import WirejigCore
import WirejigEngine

extension Describer {
  func words(_ type: BinaryType, _ scope: ConditionWords) -> TypeWords {
    switch type {
    case .scalar(let scalar, let storage): return words(scalar, storage, scope)
    case .framed(.coded(let coding), .float(let float, _)) where coding.halfOrder != nil:
      return TypeWords("f16 \(coding.halfOrder?.sign ?? "")", facts(float))
    case .float(let float, let order):
      return TypeWords("f\(float.bits) \(order.sign)", facts(float))
    case .medicalFloat(let bits, let order):
      return TypeWords(using(.medicalFloat, "\(bits == 16 ? "SFLOAT" : "FLOAT") \(order.sign)"))
    case .uuid(let order): return TypeWords(using(.identifier, "UUID \(order.sign)"))
    case .address(let order): return TypeWords(using(.identifier, "address \(order.sign)"))
    case .text(let text): return TypeWords("UTF-8 text", facts(text))
    case .bytes(let length): return TypeWords("bytes", [length.counting("byte")?.sentence ?? ""])
    case .list(let list): return words(list, scope)
    case .framed(let framing, let inner): return words(inner, in: framing, scope)
    case .named(let reference, let arguments):
      let given = zip(reference.layout.parameters, arguments).map { parameter, argument in
        let value =
          switch argument {
          case .field(let path): scope.words(.field(path))
          case .literal(let value): Markdown.code(value.string ?? value.description)
          }
        return "\(Markdown.code(parameter.name)) = \(value)"
      }
      let isInherited = given.isEmpty || type.isCaseStruct
      return TypeWords(
        outline.link(to: reference), isInherited ? [] : ["With \(Wording.list(given, "and"))."])
    case .json(let inner, let syntax):
      let words = words(inner)
      guard syntax != .word else {
        return TypeWords("\(words.name) as bare text, with no quotes", words.facts)
      }
      return TypeWords(
        syntax == .json
          ? using(.json, "JSON text of \(words.name)")
          : syntax.hasItems ? "\(name(of: syntax)) of \(words.name)" : "text of \(words.name)",
        words.facts)
    }
  }

  func words(_ prefix: Prefix) -> TypeWords {
    let own = words(.integer(prefix.integer), prefix.storage, ConditionWords(layout: nil))
    guard prefix.measure != Measure() else { return own }
    return TypeWords(own.name, own.facts + [prefix.measure.words("It holds the number") + "."])
  }

  private func words(_ scalar: Scalar, _ storage: IntegerStorage, _ scope: ConditionWords)
    -> TypeWords
  {
    let integer = scalar.integer
    let own = words(storage, of: integer.kind, scope)
    var name = own.name
    if integer.code == .bcd { name += using(.bcd, ", BCD") }
    if integer.code == .signMagnitude { name += using(.signMagnitude, ", sign and magnitude") }
    return switch scalar {
    case .bool: TypeWords("bool (0 or 1)", own.facts)
    case .integer: TypeWords(name, own.facts + facts(scalar))
    case .enumeration(let reference, _):
      TypeWords("\(name), \(outline.link(to: reference))", own.facts + facts(scalar))
    }
  }

  private func words(_ list: BinaryList, _ scope: ConditionWords) -> TypeWords {
    let element = words(list.element, scope)
    var name = "list of \(element.grouped)"
    var facts = [list.length.counting("element")?.sentence ?? ""]
    switch list.end {
    case .limit: facts.append("Elements follow one another until its bytes are used up.")
    case .counted(let count):
      facts =
        (count.constant == nil ? facts : []) + ["The number of elements is \(scope.words(count))."]
    case .prefixed(let prefix): name = "a count (\(words(prefix).inline)), then a \(name)"
    case .field: break
    case .sentinel(let byte):
      facts.append("The byte \(Self.bytes([byte])) where an element would start ends the list.")
    case .before(let byte):
      facts.append(
        "It ends with its bytes, or before a \(Self.bytes([byte])) where an element would start.")
    }
    if list.isContinued {
      facts.append(
        "Its first element goes by the last before the list, and what follows by its last.")
    }
    if list.packedStruct != nil { facts.append("Each element starts at the bit after the last.") }
    if let filler = list.filler {
      facts.append("A reader skips any \(Self.bytes([filler])) before, between and after elements.")
    }
    switch list.tolerance {
    case .lenient:
      facts.append("A reader leaves out an invalid element, and ignores bytes left over in one.")
    case .mayBeCut: facts.append("The last element may be cut short, and is then left out.")
    case nil: break
    }
    return TypeWords(name, facts + element.facts(ofEach: "element"))
  }

  private func words(_ inner: BinaryType, in framing: Framing, _ scope: ConditionWords) -> TypeWords
  {
    let content = words(inner, scope)
    switch framing {
    case .prefixed(let prefix):
      return TypeWords(
        "a length in bytes (\(words(prefix).inline)), then \(content.name)", content.facts)
    case .upTo(let stop, _):
      return TypeWords(
        content.name,
        ["It ends before the first \(Self.bytes(stop)), or with its bytes."] + content.facts)
    case .led(let bytes):
      return TypeWords("\(Self.bytes(bytes)), then \(content.name)", content.facts)
    case .separated(let bytes):
      return TypeWords(
        content.name,
        ["\(Self.bytes(bytes)) stands before it, unless it is the first."] + content.facts)
    case .skipping(let byte, let isWritten):
      let own =
        "A reader skips any \(Self.bytes([byte])) before it\(isWritten ? ", and a writer sends one" : "")."
      return TypeWords(content.name, content.facts + [own])
    case .coded(let coding): return TypeWords(content.name, content.facts + [words(coding)])
    case .missing(let marker):
      var own =
        marker.bytes.isEmpty ? "If it is empty, there is" : "\(Self.bytes(marker.bytes)) means"
      if case .notANumber = marker.match { own = "Any NaN means" }
      return TypeWords(content.name, content.facts + ["\(own) no value."])
    case .nested: return TypeWords(using(.nesting, content.name), content.facts)
    case .terminated(let terminator, let escape):
      let exception = escape.map { " that does not follow an escaping \(Self.bytes([$0]))" } ?? ""
      return TypeWords(
        "\(content.name), then \(Self.bytes(terminator))",
        ["It ends at the first \(Self.bytes(terminator))\(exception)."] + content.facts)
    case .sized(let size, let pad):
      let name = size.constant.map { count in
        (content.name == "bytes" ? "" : "\(content.name) in ") + Wording.count(count, "byte")
      }
      let padding = pad.map { byte in
        "Shorter content is filled up with \(Self.bytes([byte]))"
          + (inner.trimsPadding
            ? ", which a reader strips from the end."
            : "; a reader ignores what follows the content.")
      }
      return TypeWords(
        name ?? content.name,
        [name == nil ? "Its size in bytes is \(scope.words(size))." : "", padding ?? ""]
          + content.facts)
    }
  }

  static func bytes(_ bytes: some Sequence<UInt8>) -> String {
    Markdown.code(Hex.string(bytes, separator: " "))
  }
}

extension ByteOrder {
  var sign: String { self == .little ? "LE" : "BE" }

  var words: String { self == .little ? "little-endian" : "big-endian" }
}
