import WirejigCompiler
import WirejigCore

/// A union with a leading tag has its tag and its body apart, so that a struct can hold the tag.
extension TypeWriter {
  private var hasTag: Bool { layouts.contains { $0.tag != nil } }

  func writeBinaryUnion(_ cases: [ValueCase]) {
    code.gap()
    code.documentation(["Copies a view, so that the value can outlive the bytes."])
    code.block("@inlinable public init(_ view: View)") {
      code.line("switch view {")
      for valueCase in cases {
        let name = member(valueCase.name)
        let copy = valueCase.heldValue.map {
          "(\(names.copy("value", $0, access(of: valueCase.name))))"
        }
        code.line("case .\(name)\(copy == nil ? "" : "(let value)"): self = .\(name)\(copy ?? "")")
      }
      code.line("}")
    }
    writeBinaryWriter { body, layout in
      guard let tag = layout.tag else { return writeBodies(cases, layout, in: body) }
      body.put(
        body.convert(
          "try self.wireTag(version: version)", from: type.tagKind, to: tag.integer.kind),
        tag.integer, tag.storage)
      body.code.line("try self.writeBody(to: &output, version: version\(argumentList))")
    }
    if hasTag { writeTagAndBody(cases) }
    code.gap()
    code.documentation([
      "The same cases, checked once and left in place. It is valid only while the bytes are."
    ])
    writeNonexhaustive()
    code.block("public enum View\(viewConformance)") {
      for valueCase in cases {
        code.line(
          "case \(member(valueCase.name))\(valueCase.heldValue.map { "(\(names.type($0, access(of: valueCase.name))))" } ?? "")"
        )
      }
      writeActiveCase(cases)
      writeViewParser { body, layout in readUnion(cases, layout, in: body) }
      guard hasTag else { return }
      let tag = "tag: \(type.tagKind.swiftType), at tagOffset: Int"
      function(
        about: "For generated code that has read the tag already.",
        "\(viewInlining) public init(parsing input: inout ByteReader, \(tag), version: Version\(parameterList()))",
        .decode
      ) { body, layout in
        guard layout.tag != nil else {
          return body.code.line("throw .notInVersion(version, at: tagOffset)")
        }
        readCases(cases, layout, by: "tag", at: "tagOffset", in: body)
      }
    }
  }

  private func readUnion(_ cases: [ValueCase], _ layout: Layout, in body: Body) {
    switch layout.binaryUnion?.selection {
    case .tag(let prefix):
      let (raw, offset) = body.raw(prefix.integer, prefix.storage, hint: "rawTag")
      let tag = body.convert(raw, from: prefix.integer.kind, to: type.tagKind)
      body.code.line(
        "self = try Self(parsing: &input, tag: \(tag), at: \(offset), version: version\(argumentList))"
      )
    case .sharedByte(let kind, let shift):
      body.code.line(
        "let tag = UInt64(try input.peekByte()).bitField(UInt8.self, shift: \(shift), width: \(kind.bits))"
      )
      readCases(cases, layout, by: "tag", at: "input.offset", in: body)
    case .ordered(let selector):
      readCases(
        cases, layout, by: "try \(tables.selector(selector, of: type)).select(input)", at: nil,
        in: body)
    case nil: break
    }
  }

  /// - Parameter offset: Where the tag stands; nil if `subject` is the index of the case.
  private func readCases(
    _ cases: [ValueCase], _ layout: Layout, by subject: String, at offset: String?, in body: Body
  ) {
    guard let union = layout.binaryUnion else { return }
    var arms = union.cases.enumerated().map { index, own in
      (
        offset == nil ? "\(index)" : own.tags.swiftPatterns,
        {
          guard let valueCase = type.valueCase(named: own.name) else { return }
          body.path(own.name)
          let takesTag =
            layout.tag != nil && own.body.isCaseStruct
            && own.body.valueType.reference?.type.takesCaseTag == true
          assign(valueCase, in: body) {
            body.read(
              own.body, as: $0, access(of: own.name), hint: "value",
              Body.Steering(tag: takesTag ? ", tag: tag" : ""))
          }
        }
      )
    }
    let covered = IntegerSet(union.cases.flatMap(\.tags.ranges))
    var possible = type.tagKind.range.swiftKind.range
    if case .sharedByte(let kind, _) = union.selection { possible = kind.range }
    if let offset, !IntegerSet([possible]).isSubset(of: covered) {
      arms.append(
        (
          "",
          {
            body.path("")
            body.code.line(
              "throw .unknownValue(tag, expected: \(union.expectation.swiftLiteral), at: \(offset))"
            )
          }
        ))
    }
    body.path("")
    body.code.select(subject, arms)
  }

  private func writeTagAndBody(_ cases: [ValueCase]) {
    function(
      about: "The tag that a version gives this case.", "public func wireTag(version: Version)",
      .encode, returning: type.tagKind.swiftType
    ) {
      body, layout in
      guard let union = layout.binaryUnion, layout.tag != nil else {
        return body.code.line("throw .notInVersion(version)")
      }
      let ranged = union.cases.filter { $0.tags.onlyValue == nil }.map(\.name)
      body.switchOnSelf(cases.map(\.name), present: union.cases.map(\.name), binding: ranged) {
        name, local in
        guard let own = layout.index(of: name).map({ union.cases[$0] }) else { return }
        guard own.tags.onlyValue == nil, let inner = own.body.valueType.reference?.type,
          let field = inner.shape.fields.first(where: { $0.name == "tag" }),
          case .integer(let range) = field.type
        else { return body.code.line("return \(own.tags.onlyValue ?? 0)") }
        body.path("\(name).tag")
        let tag = body.unwrap(
          "\(local).\(member("tag", of: inner))", if: field.isOptional, hint: "ownTag", reason: nil)
        body.check(
          tag, within: range.swiftKind.range, is: own.tags,
          orThrow: ".outOfRange(\(tag), allowed: \(own.tags.description.swiftLiteral))")
        body.code.line("return \(body.convert(tag, from: range.swiftKind, to: type.tagKind))")
      }
    }
    function(
      about: "For generated code that writes the tag itself.",
      "public func writeBody(to output: inout ByteWriter, version: Version\(parameterList()))",
      .encode
    ) { body, layout in
      guard layout.tag != nil else { return body.code.line("throw .notInVersion(version)") }
      writeBodies(cases, layout, in: body)
    }
  }

  private func writeBodies(_ cases: [ValueCase], _ layout: Layout, in body: Body) {
    guard let union = layout.binaryUnion else { return }
    let start = body.mark("start", in: "output")
    writeEachCase(cases, present: union.cases.map(\.name), in: body) { index, value, payload in
      if let value { body.write(value, payload, as: union.cases[index].body, hint: "value") }
      if case .ordered(let selector) = union.selection {
        body.code.line(
          "try \(tables.selector(selector, of: type)).verify(\(index), in: output, since: \(start))"
        )
      }
    }
  }
}

extension Layout {
  fileprivate var tag: Prefix? {
    if case .tag(let prefix) = binaryUnion?.selection { prefix } else { nil }
  }
}

extension NamedType {
  /// The integer that holds a union's tag in every version.
  var tagKind: IntegerKind {
    (IntegerSet(layouts.compactMap { $0?.tag?.integer.kind.range }).bounds ?? 0...0).swiftKind
  }
}
