/// The fields and parameters that an expression can see.
struct Scope {
  enum Entry {
    /// A value that is there whenever `terms` hold; if they are nil, even that is not sure.
    case value(ValueType, terms: [Condition]?)
    case derived
    /// A size or count, by its raw integer. Only an `if` can see it.
    case length(IntegerType)
    /// It is declared further down.
    case later
    case failed
  }

  var entries: [String: Entry] = [:]
  /// Inside a list's element, where only plain names can be read.
  var isInList = false
  /// How many integers the struct carries to the next element of a list so far.
  var cells = Counter()
  /// The field at hand is part of a computed value, which takes its raw integer.
  var isPart = false

  final class Counter { var count = 0 }

  init(_ parameters: [Parameter] = []) {
    for parameter in parameters { entries[parameter.name] = .value(parameter.type, terms: []) }
  }

  func value(_ name: Name) throws -> (type: ValueType, terms: [Condition]?) {
    switch entries[name.text] {
    case .value(let type, let terms): return (type, terms)
    case .failed: throw AlreadyReported()
    case .derived, .length:
      throw Diagnostic(
        .badExpression, at: name.place, "'\(name.text)' is derived, so values do not hold it",
        suggestion: "name what it is derived from, as in count(list), or remove its '= …'")
    case .later:
      throw Diagnostic(
        .ambiguous, at: name.place, "'\(name.text)' is not read until later",
        suggestion: "a decoder can only go by earlier fields")
    case nil:
      throw Diagnostic(
        .unknownField, at: name.place, "no field named '\(name.text)'",
        suggestion: Suggestion.text(
          for: name.text, among: entries.keys.sorted(), ifNone: "declare it before this"))
    }
  }
}
