import WirejigCompiler
import WirejigCore

/// What a doubt asks of a message, by route.
struct DraftConstraints {
  let target: PartPath
  let hints: [JSONValue]
  let favourites: [UInt8]
  private let variables: [PartPath: [(variable: Variable, values: IntegerSet)]]
  /// Each route that has a constraint at or below it.
  private let routes: Set<PartPath>

  init(_ doubt: Doubt) {
    (target, hints, favourites) = (doubt.site.route, doubt.hints, doubt.favourites)
    let model = doubt.facts.model.map { (variable: $0.key, values: $0.value) }.sorted {
      $0.variable.id < $1.variable.id
    }
    variables = Dictionary(grouping: model, by: \.variable.route)
    routes = Set(
      (variables.keys + [target]).flatMap { route in
        (0...route.count).map { PartPath(route[..<$0]) }
      }
    )
  }

  /// Whether one of them may be for a flag that picks a width.
  var hasFlags: Bool {
    variables.values.joined().contains {
      $0.variable.aspect == .value && $0.variable.domain == .bool
    }
  }

  func concern(_ route: PartPath) -> Bool { routes.contains(route) }

  func all(at route: PartPath?) -> [(variable: Variable, values: IntegerSet)] {
    route.flatMap { variables[$0] } ?? []
  }

  /// Those of `possible` that are asked for, or else all.
  func narrow(_ possible: IntegerSet, _ aspect: Variable.Aspect, at route: PartPath) -> IntegerSet {
    all(at: route).filter { $0.variable.aspect == aspect }.reduce(possible) { set, constraint in
      let common = set.intersection(constraint.values)
      return common.isEmpty ? set : common
    }
  }

  func flag(_ aspect: Variable.Aspect, at route: PartPath) -> Bool? {
    narrow(.bool, aspect, at: route).onlyValue.map { $0 == 1 }
  }

  /// The case that the target lies in, if it lies in one of this part's.
  func targetCase(at route: PartPath) -> String? {
    guard target.starts(with: route), case .choice(let name)? = target.dropFirst(route.count).first
    else { return nil }
    return name
  }
}
