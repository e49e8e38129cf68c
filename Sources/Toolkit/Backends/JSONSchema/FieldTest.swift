import WirejigCompiler
import WirejigCore
import WirejigEngine

/// A condition without `!`, `&&` or `||` that reads one field.
struct FieldTest {
  let condition: Condition
  let path: ValuePath

  init(_ condition: Condition, path: ValuePath) { (self.condition, self.path) = (condition, path) }

  /// Whether it holds if the field at this index of the path has this value.
  func holds(for value: JSONValue?, at depth: Int) -> Bool {
    let root = value.map { value in
      path.names[...depth].dropFirst().reversed().reduce(value) { JSONValue(case: $1, $0) }
    }
    return Scope(root.map { [path.root: $0] } ?? [:]).holds(condition)
  }

  func holds(for value: JSONValue?) -> Bool { holds(for: value, at: path.names.count - 1) }

  /// The valid values of a type, neither nullable nor an alias, for which it holds.
  func estimate(on type: JSONType) -> Estimate {
    switch (condition, type) {
    case (_, .scalar(.bool)): return bools(true, false)
    case (_, .quoted(.scalar(.bool))): return bools("true", "false")
    case (_, .spelledBool(let yes, let no)): return bools(.string(yes), .string(no))
    case (.isPresent, _) where type.valueType == type.valueType.withoutNull:
      return Estimate(type.hasNull ? .always : Subschema.type("null").negated)
    case (_, .scalar(let scalar)):
      return raws(of: scalar).map { Estimate(.integers($0)) } ?? .unknown
    case (_, .quoted(.scalar(let scalar))): return raws(of: scalar).map(Estimate.quoted) ?? .unknown
    case (.compare, .float(let float)): return floats(bits: float.bits)
    case (.compare, _): return lengths(of: type)
    case (.equalsText(_, let text, _), .string): return Estimate(.among([.string(text)]))
    case (.matches(_, let pattern, _), .string):
      return Estimate(.text(matching: pattern))
    case (.isCase(_, let names, _), _): return type.cases(names).map { Estimate($0) } ?? .unknown
    case (.contains(_, let name), .list(let element, _)):
      return element.cases([name]).map { Estimate(.type("array").with("contains", .schema($0))) }
        ?? .unknown
    case (.isUnique(_, nil, let exceptions), .list(let element, _)):
      return uniqueness(of: element, except: exceptions)
    default: return .unknown
    }
  }

  private func bools(_ yes: JSONValue, _ no: JSONValue) -> Estimate {
    Estimate(.among((holds(for: true) ? [yes] : []) + (holds(for: false) ? [no] : [])))
  }

  private func uniqueness(of element: JSONType, except exceptions: [String]) -> Estimate {
    let array = Subschema.type("array")
    guard let cases = element.valueType.reference?.layout.shape.cases, !cases.isEmpty else {
      let distinct = array.with("uniqueItems", value: true)
      switch element {
      case .scalar, .spelledBool: return Estimate(distinct)
      case .string(let text) where text.isASCII: return Estimate(distinct)
      // Others have several spellings of one value, as has a letter with an accent in Unicode.
      default: return Estimate(distinct, tight: .never)
      }
    }
    var limits: [Subschema] = []
    for name in cases.map(\.name) where name != Shape.unknownKey && !exceptions.contains(name) {
      guard let match = element.cases([name]) else { return .unknown }
      limits.append(
        .always.with("contains", .schema(match)).with("minContains", value: 0)
          .with("maxContains", value: 1))
    }
    return Estimate(array.and(limits))
  }
}

extension JSONType {
  /// Which valid values of an enum or union have one of these cases. Nil inside a string.
  fileprivate func cases(_ names: [String]) -> Subschema? {
    switch self {
    case .scalar(.enumeration(let reference, _)), .named(let reference):
      switch reference.layout.body {
      case .enumeration(let enumeration):
        return .names(
          enumeration.cases.filter { names.contains($0.name) }.flatMap(\.spellings),
          ignoringCase: enumeration.ignoresCase)
      case .jsonUnion(let union):
        let any = Subschema.any(union.cases.filter { names.contains($0.name) }.map(union.selects))
        if case .shape = union.selection { return any }
        return .type("object").merging(any)
      case .jsonAlias(let inner): return inner.cases(names)
      default: return nil
      }
    default: return nil
    }
  }
}
