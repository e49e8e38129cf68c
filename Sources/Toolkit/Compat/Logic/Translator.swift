import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Turns one side's conditions into formulas. Where both sides test the same thing in a way that
/// formulas cannot say, they get the same variable for it.
struct Translator {
  private static let mostCases = 1024.0

  /// A field or parameter, and its entries.
  let lookUp: ([String]) -> [Entry]
  /// Owns the variables that belong to no one part.
  let root: Variable

  /// One entry for each path that a test reads.
  typealias Sources = [[String]: Entry.Source]

  func formula(for condition: Guard?) -> Formula { .all(condition?.terms.map(formula) ?? []) }

  func formula(for condition: Condition) -> Formula {
    switch condition {
    case .not(let inner): !formula(for: inner)
    case .all(let parts): .all(parts.map(formula))
    case .any(let parts): .any(parts.map(formula))
    case _
    where entries(for: condition.paths).reduce(1.0, { $0 * Double($1.entries.count) })
      > Self.mostCases:
      unknown().isSet
    default: .any(cases(for: condition.paths).map { $0.when && test(condition, $0.sources) })
    }
  }

  /// Each combination of the paths' entries, and last, with no sources, that any of them is absent.
  func cases(for paths: [ValuePath]) -> [(when: Formula, sources: Sources)] {
    let entries = entries(for: paths)
    let combinations = entries.reduce([(when: Formula.always, sources: Sources())]) { cases, path in
      cases.flatMap { earlier in
        path.entries.map {
          (earlier.when && $0.when, earlier.sources.merging([path.names: $0.source]) { $1 })
        }
      }
    }
    return (combinations + [(!.all(entries.map(\.entries.presence)), [:])]).filter {
      $0.when != .never
    }
  }

  private func entries(for paths: [ValuePath]) -> [(names: [String], entries: [Entry])] {
    var seen: Set<[String]> = []
    return paths.filter { seen.insert($0.names).inserted }.map { path in
      (path.names, lookUp(path.names).compactMap { $0.withoutNull(as: path.type) })
    }
  }

  private func test(_ condition: Condition, _ sources: Sources) -> Formula {
    if sources.isEmpty {
      return .given(Scope.empty.holds(condition))
    }
    if sources.values.allSatisfy(\.isConstant) { return .given(Scope(sources).holds(condition)) }
    switch (condition, condition.paths.first.flatMap { sources[$0.names] }) {
    case (.isPresent, _): return .always
    case (.isTrue, .integer(let variable, _)?): return variable.isSet
    case (.isCase(_, let names, _), .integer(let variable, let scalar)?):
      let cases = scalar.enumeration?.cases ?? []
      return .member(
        variable, IntegerSet(each: cases.filter { names.contains($0.name) }.map(\.raw)))
    case (.compare(let left, let comparison, let right, let ifAbsent), _):
      return compare(left, comparison, right, ifAbsent: ifAbsent, sources)
    case (.equalsText(_, let text, _), .run(let run)?):
      guard run.text?.pattern?.matches(text.utf8) ?? true else { return .never }
      let hasLength = Formula.member(run.length, IntegerSet(WideInteger(text.utf8.count)))
      return text.isEmpty ? hasLength : hasLength && run.length.aspect(.equals(text)).isSet
    case (.matches(_, let pattern, _), .run(let run)?): return run.matches(pattern)
    case (.contains(_, let name), .run(let run)?):
      // Where the writer has plain text, the case's name is the text to try.
      guard let written = run.elements?.written.cases == nil ? name : run.writerCases[name] else {
        return .never
      }
      return .member(run.occurrences(of: written), IntegerSet(1...2))
        && !.member(run.length, IntegerSet(0))
    case (.isUnique(_, let field, let except), .run(let run)?):
      return .member(run.length, IntegerSet(0...1)) || isUnique(run, field: field, except: except)
    default: return unknown().isSet
    }
  }

  private func isUnique(_ run: Entry.Run, field: String?, except: [String]) -> Formula {
    guard let (written, own) = run.elements else { return unknown().isSet }
    if let field {
      func bodies(_ type: ValueType) -> [ValueType] {
        type.cases?.known.compactMap(\.payload) ?? [type]
      }
      let names = Set(
        bodies(written).flatMap { left in
          bodies(own).map { Pairing(left.fields ?? [], $0.fields ?? []).writerNames[field] }
        })
      guard names.count == 1, case let name?? = names.first else { return unknown().isSet }
      return !run.length.aspect(.repeats(name)).isSet
    }
    guard own.cases != nil else { return !run.length.aspect(.repeats(nil)).isSet }
    guard written.cases != nil else { return unknown().isSet }
    let counted = run.writerCases.filter { !except.contains($0.key) }.values.sorted()
    return .all(counted.map { .member(run.occurrences(of: $0), IntegerSet(0...1)) })
  }

  /// A variable about which nothing can be known.
  func unknown(in domain: IntegerSet = .bool) -> Variable {
    root.fresh(.other("?"), of: [], in: domain)
  }
}

extension Entry {
  /// Conditions take null for absent.
  fileprivate func withoutNull(as type: ValueType) -> Entry? {
    switch source {
    case .constant(.null) where type != .any: nil
    case .integer(let variable, let scalar):
      scalar.integer.missing.map {
        Entry(when: when && !.member(variable, IntegerSet($0)), source: source)
      } ?? self
    default: self
    }
  }
}

extension Entry.Source {
  var isConstant: Bool { if case .constant = self { true } else { false } }
}

extension Entry.Run {
  func matches(_ pattern: TextPattern) -> Formula {
    if let text {
      for fits in [true, false]
      where TextSearch(text.demands + [(pattern, !fits)]).find(length: length.domain) == .none {
        return .given(fits)
      }
    }
    let variable = length.aspect(.matches(pattern.source))
    variable.pattern = pattern
    return variable.isSet
  }

  /// The writer's name for each case of the elements that both sides know.
  fileprivate var writerCases: [String: String] {
    Pairing(elements?.written.cases ?? [], elements?.own.cases ?? []).writerNames
  }

  fileprivate func occurrences(of name: String) -> Variable {
    length.aspect(.occurrences(name), in: IntegerSet(0...2))
  }
}

extension Scope {
  static var empty: Self { Self([String: JSONValue]()) }

  /// The constants among some sources.
  init(_ sources: Translator.Sources) {
    func placing(_ value: JSONValue, at names: ArraySlice<String>, in outer: JSONValue?)
      -> JSONValue
    {
      guard let name = names.first else { return value }
      var object = JSONObject(outer?.members ?? [])
      object[name] = placing(value, at: names.dropFirst(), in: object[name])
      return .object(object)
    }
    self = .empty
    for case (let names, .constant(let value)) in sources.sorted(by: { $0.key.count < $1.key.count }
    ) {
      values[names[0]] = placing(value, at: names.dropFirst(), in: values[names[0]])
    }
  }
}
