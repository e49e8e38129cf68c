import WirejigCompiler
import WirejigCore

extension TypeWriter {
  func writeEnum(_ cases: [ValueCase], raw: ValueType, isOpen: Bool) {
    writeNonexhaustive()
    code.block("public enum \(name): \(conformances(["Hashable"]))") {
      for valueCase in cases {
        code.documentation(remarks(valueCase.notes, valueCase.versions, of: type.versions))
        code.line("case \(member(valueCase.name))")
      }
      if isOpen {
        code.documentation(["A value that the version does not list."])
        code.line("case \(member(Shape.unknownKey))(\(names.type(raw)))")
      }
      let all = cases.map(\.name) + (isOpen ? [Shape.unknownKey] : [])
      if raw == .string {
        writeStringCodec(all)
      } else {
        writeIntegerCodec(all, raw: names.type(raw))
      }
    }
  }

  private func writeIntegerCodec(_ all: [String], raw: String) {
    let unknown = member(Shape.unknownKey)
    function(
      about: "The case that a version gives this number; nil if there is none.",
      "@inlinable public init?(wireValue: \(raw), version: Version)", nil, ifAbsent: "return nil"
    ) { body, layout in
      guard let enumeration = layout.enumeration else { return }
      let known = enumeration.cases.map { each in
        ("\(each.raw)", { body.code.line("self = .\(member(each.name))") })
      }
      body.code.select(
        "wireValue",
        known + [
          (
            "",
            { body.code.line(enumeration.isOpen ? "self = .\(unknown)(wireValue)" : "return nil") }
          )
        ])
    }
    function(
      about: "The number that a version gives this case.",
      "@inlinable public func wireValue(version: Version)", .encode, returning: raw
    ) {
      body, layout in
      guard let enumeration = layout.enumeration else { return }
      body.switchOnSelf(all, present: enumeration.caseNames) { name, value in
        guard name == Shape.unknownKey else {
          return body.code.line(
            "return \(layout.index(of: name).map { enumeration.cases[$0].raw } ?? 0)")
        }
        body.code.require(
          "Self(wireValue: \(value), version: version) == self", orThrow: ".readsAsAnotherCase()")
        body.code.line("return \(value)")
      }
    }
    guard type.isMessage, let version = type.versions.first else { return }
    writeWrapper(around: .named(TypeReference(type, version: version)), at: "self") { layout in
      guard let version = type.layouts.firstIndex(where: { $0 === layout }),
        case .binary(let root) = TypeReference(type, version: version).root
      else { return nil }
      return root
    }
  }

  private func writeStringCodec(_ all: [String]) {
    writeJSONCodec { body, layout in
      guard let enumeration = layout.enumeration else { return }
      var arms = enumeration.cases.enumerated().map { index, each in
        ("\(index)", { body.code.line("self = .\(member(each.name))") })
      }
      if enumeration.isOpen {
        arms.append(
          ("", { body.code.line("self = .\(member(Shape.unknownKey))(input.keep(name))") }))
      }
      body.code.line("let name = try input.stringToken()")
      body.code.select("try \(tables.names(enumeration, of: type)).index(of: name)", arms)
    } write: { body, layout in
      guard let enumeration = layout.enumeration else { return }
      body.switchOnSelf(all, present: enumeration.caseNames) { name, value in
        guard let known = layout.index(of: name).map({ enumeration.cases[$0] }) else {
          body.code.line("try \(tables.names(enumeration, of: type)).expectUnknown(\(value))")
          return body.code.line("output.jsonString(\(value))")
        }
        body.code.line("output.json(\(known.spellings[0].description.swiftLiteral))")
      }
    }
  }
}

extension Enumeration {
  fileprivate var caseNames: [String] { cases.map(\.name) + (isOpen ? [Shape.unknownKey] : []) }
}
