import WirejigCompiler
import WirejigCore

extension Describer {
  func describe(_ union: BinaryUnion, _ reference: TypeReference) -> Description {
    using(.layout)
    var description = Description(headers: ["Tag", "Case", "Body", "Notes"])
    var signs: [String]
    func tags(bits: Int) -> [String] {
      union.cases.map { $0.tags.words { $0.words(bits: bits) } }
    }
    switch union.selection {
    case .tag(let prefix):
      signs = tags(bits: prefix.integer.kind.bits)
      description.lead = [
        "A tag (\(words(prefix).inline)) tells the case, and the case's body follows it."
      ]
      if case let holders = tagHolders(of: reference.type), !holders.isEmpty {
        description.lead.append(
          "Where \(Wording.list(holders)) holds the tag, it is not repeated before the body.")
      }
    case .sharedByte(let kind, let shift):
      signs = tags(bits: kind.bits)
      let bits = (shift..<shift + kind.bits).words
      description.lead = [
        using(
          .bits,
          "A tag in \(bits) of the first byte tells the case. Each case's layout starts with that byte."
        )
      ]
    case .ordered(let selector):
      description.headers[0] = "Sign"
      description.lead = [
        "There is no tag. A reader takes the first case whose sign fits, and tries no other if its body is wrong."
      ]
      signs = selector.signs.map { sign in
        switch sign {
        case .prefix(let bytes): "starts with \(Self.bytes(bytes))"
        case .size(let size): "exactly \(Wording.count(size, "byte")) left"
        case .always: "anything else"
        }
      }
    }
    description.rules = ["Anything else is an error."]
    for (member, sign) in zip(union.cases, signs) {
      guard member.name != Shape.unknownKey else {
        description.rules = [words(unknown: member)]
        continue
      }
      var body = words(member.body, ConditionWords(layout: nil))
      if case .named(let inner, _) = member.body, member.body.isCaseStruct, inner.isBare {
        body = TypeWords("none")
      } else if member.body.extent.runsToEnd, !member.body.isCaseStruct {
        body.facts.append("It takes the rest.")
      }
      if let salt = member.salt {
        body.facts.append("Its salt, which is not sent, is \(Self.bytes(salt)).")
      }
      description.rows.append(
        .init(
          member.name, member.notes,
          [sign, Markdown.code(member.name), body.name, cell(member.notes, body.facts)]))
    }
    let covered = IntegerSet(union.cases.flatMap(\.tags.ranges))
    if signs.last == "anything else" || covered == union.selection.everyTag,
      union.cases.last?.name != Shape.unknownKey
    {
      description.rules = []
    }
    return description
  }

  private func words(unknown member: BinaryUnion.Case) -> String {
    let fields = member.body.valueType.reference?.layout.binaryStruct?.fields ?? []
    let length = fields.first { if case .size = $0.role { true } else { false } }
    let body = length.map {
      "a length in bytes (\(words($0.type, ConditionWords(layout: nil)).name)) and so many bytes"
    }
    return "A reader must tolerate an unknown case. Its body is \(body ?? "the rest")."
  }
}

extension BinaryUnion.Selection {
  fileprivate var everyTag: IntegerSet? {
    switch self {
    case .tag(let prefix): prefix.integer.allowed
    case .sharedByte(let kind, _): IntegerSet([kind.range])
    case .ordered: nil
    }
  }
}
