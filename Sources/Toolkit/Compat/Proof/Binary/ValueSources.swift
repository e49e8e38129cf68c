import WirejigCompiler
import WirejigCore
import WirejigEngine

/// What one side takes each of a binary message's values to be.
final class ValueSources {
  private var entries: [PartPath: [Entry]] = [:]
  /// For values whose fields are worked out when asked for.
  private var insides: [PartPath: [([String]) -> [Entry]]] = [:]
  private var deferred: [PartPath: [Branches]] = [:]

  func add(_ source: Entry.Source, at route: PartPath, when: Formula) {
    entries[route, default: []].append(Entry(when: when, source: source))
    guard case .constant(let value) = source, value.kind == .object else { return }
    insides[route, default: []].append { names in
      names.reduce(Optional(value)) { $0?[$1] }.map { [Entry(when: when, source: .constant($0))] }
        ?? []
    }
  }

  func add(_ document: WrittenJSON, as type: JSONType, at route: PartPath, when: Formula) {
    entries[route, default: []] += document.entries(as: type).only(if: when)
    insides[route, default: []].append { document.entries(as: type, at: $0[...]).only(if: when) }
  }

  /// Notes a type that makes its entries when they are first asked for.
  func add(_ branches: Branches, at route: PartPath) {
    deferred[route, default: []].append(branches)
  }

  func hasDeferredType(at route: PartPath) -> Bool { deferred[route] != nil }

  subscript(route: PartPath) -> [Entry] {
    for count in 0...route.count where !deferred.isEmpty {
      for branches in deferred[PartPath(route[..<count])] ?? [] { _ = branches.all }
    }
    return entries[route] ?? []
  }

  /// What conditions see inside the struct or union at a route.
  func scope(at route: PartPath, parameters: [String: [Entry]], root: Variable) -> Translator {
    Translator(
      lookUp: { names in
        let steps = names.map(Step.field)
        let own = self[route + steps]
        var outer: [Entry] = []
        for count in 1..<names.count {
          guard let inside = self.insides[route + steps[..<count]] else { continue }
          outer += inside.flatMap { $0(Array(names[count...])) }
        }
        return parameters[names[0]] ?? own + outer
      }, root: root)
  }
}

extension Translator {
  func entries(for arguments: [Argument], _ parameters: [Parameter]) -> [String: [Entry]] {
    let entries = arguments.map { argument in
      switch argument {
      case .field(let path): lookUp(path.names)
      case .literal(let value): [Entry(when: .always, source: .constant(value))]
      }
    }
    return Dictionary(zip(parameters.map(\.name), entries)) { first, _ in first }
  }
}
