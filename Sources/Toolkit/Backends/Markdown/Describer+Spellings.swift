import WirejigCompiler
import WirejigCore

/// How integers are stored, and how bytes are coded.
extension Describer {
  func words(_ storage: IntegerStorage, of kind: IntegerKind, _ scope: ConditionWords) -> TypeWords
  {
    let name = using(.integer, "\(kind)")
    func inner(_ prefix: Prefix, adding fact: String) -> TypeWords {
      let own = words(prefix.storage, of: prefix.integer.kind, scope)
      return TypeWords(own.name, own.facts + [fact])
    }
    switch storage {
    case .bytes(let count, let order): return TypeWords(name + (count > 1 ? " \(order.sign)" : ""))
    case .varint(let varint):
      let kind = (varint.isMinimal ? "minimal " : "") + (varint.order == .big ? "big-endian " : "")
      return TypeWords(using(.varint, "\(kind)varint (\(name))"))
    case .bits: return TypeWords(name)
    case .packed(let width, let order):
      let first = order == .little ? "lowest" : "highest"
      let size = width.constant.map { Wording.count($0, "bit") } ?? "\(scope.words(width)) bits"
      return TypeWords(name, [using(.packing, "It is packed in \(size), the \(first) first.")])
    case .digits(let digits): return TypeWords(using(.digits, "\(name) in digits"), [words(digits)])
    case .longForm(let head, let forms):
      let cases = forms.map {
        "\($0.marker.words(bits: head.integer.kind.bits)) says that it follows as \(words($0.number).name)"
          + ($0.addend == 0 ? "" : ", less \($0.addend)")
      }
      let own = "\(head.shortValues(besides: forms).words()) is the number itself"
      return inner(head, adding: using(.longForm, "\(own); \(cases.joined(separator: "; "))."))
    case .delta(let step, _, let start):
      let first =
        switch start {
        case .value(let operand): "The first adds to \(scope.words(operand))."
        case .first(let prefix): "The first is the number itself, as \(words(prefix).name)."
        }
      return inner(
        step, adding: "It is the change from that of the last element of its list. \(first)")
    case .sticky(let own, _, let flag):
      let sign =
        flag.map { "\(scope.words(.field($0.path))) is \($0.state ? 0 : 1)" }
        ?? "the next byte is none that it allows"
      return inner(
        own, adding: "It is left out, and equals that of the last element of its list, if \(sign).")
    }
  }

  private func words(_ digits: Digits) -> String {
    let base =
      digits.radix == 10
      ? "Decimal" : "Hex, written in \(digits.isUpperCase ? "upper" : "lower") case"
    var parts = [
      digits.size.map { "in exactly \(Wording.count($0, "byte"))" }
        ?? "written with at least \(Wording.count(digits.whole, "whole digit"))"
    ]
    if digits.places.upperBound > 0 {
      parts.append("with \(digits.places.counting("place") ?? ""); raw counts steps of the last")
    }
    if digits.isSignWritten { parts.insert("always with a sign", at: 0) }
    return "\(base), \(parts.joined(separator: ", "))."
  }

  func words(_ coding: Coding) -> String {
    switch coding.kind {
    case .escaped(let escape, let bytes, let codes, let xor):
      let pairs = zip(bytes, codes).map { "\(Self.bytes([$0])) as \(Self.bytes([escape, $1]))" }
      let others = xor.map {
        " A reader takes any byte after \(Self.bytes([escape])), XORed with \(Self.bytes([$0]))."
      }
      return "The bytes of its content are stuffed: \(Wording.list(pairs, "and")).\(others ?? "")"
    case .cobs: return using(.cobs, "The bytes of its content are stuffed with COBS.")
    case .base64: return using(.base64, "The bytes of its content are written in base64.")
    case .hex(let isUpperCase):
      return using(
        .hex,
        "The bytes of its content are written as a hex string in \(isUpperCase ? "upper" : "lower") case."
      )
    case .trimmedZeros(let size, let keeping, let areLeading):
      let least = keeping == 0 ? "" : ", down to \(Wording.count(keeping, "byte"))"
      return
        "Zeros at its \(areLeading ? "start" : "end") are then left off\(least). A reader fills it up to \(Wording.count(size, "byte")) again."
    case .trimmedSign(_, let keeping):
      let least = keeping == 0 ? "" : ", down to \(Wording.count(keeping, "byte"))"
      return "Leading bytes that only repeat the sign of the next are left off\(least)."
    case .shuffled(let places):
      let letters = [places.sorted(), places].map {
        String(decoding: $0.map { $0 + 65 }, as: UTF8.self)
      }
      return "Each group of its bytes \(letters[0]) is then sent as \(letters[1])."
    case .halfFloat(let order): return "It is sent as an f16 \(order.sign)."
    }
  }
}

extension Coding {
  var halfOrder: ByteOrder? { if case .halfFloat(let order) = kind { order } else { nil } }
}
