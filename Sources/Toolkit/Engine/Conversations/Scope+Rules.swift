import WirejigCompiler
import WirejigCore

extension Scope {
  init(message: JSONObject, request: JSONObject? = nil, last: JSONObject = JSONObject()) {
    self.init([RuleRoot.message.rawValue: .object(message), RuleRoot.last.rawValue: .object(last)])
    values[RuleRoot.request.rawValue] = request.map(JSONValue.object)
  }

  func passes(_ test: RuleTest?) -> Bool {
    switch test {
    case nil: true
    case .plain(let condition): holds(condition)
    case .same(let left, let right, let ifAbsent):
      identity(left).flatMap { own in identity(right).map { $0 == own } } ?? ifAbsent
    case .not(let inner): !passes(inner)
    case .all(let parts): parts.allSatisfy(passes)
    case .any(let parts): parts.contains(where: passes)
    }
  }

  /// Whether a test reads a value of an earlier message that is not in view.
  func lacksRecall(for test: RuleTest?, countingPresence: Bool = false) -> Bool {
    test?.recalled(countingPresence: countingPresence).contains { self[$0] == nil } ?? false
  }

  /// Equal for values that mean the same.
  func identity(_ path: ValuePath) -> [UInt8]? {
    self[path].map { value in
      Array((value.string.map { WireUUID($0)?.description ?? $0 } ?? value.canonical).utf8)
    }
  }

  func value(_ value: Assignment.Value) -> JSONValue? {
    switch value {
    case .path(let path): self[path]
    case .integer(let operand): integer(operand).value.map { .integer($0) }
    }
  }

  /// Nil unless it is above zero, which is how protocols turn a timer off.
  func microseconds(_ duration: RuleDuration) -> Int64? {
    double(duration.amount).flatMap {
      $0 > 0 ? Int64(min($0 * duration.microsecondsPerUnit, 1e15).rounded()) : nil
    }
  }
}

extension JSONValue {
  /// With keys in order, and one spelling for each number.
  fileprivate var canonical: String {
    switch self {
    case .object(let object):
      "{\(object.members.map { "\(JSONValue.string($0.key)):\($0.value.canonical)" }.sorted().joined(separator: ","))}"
    case .array(let elements): "[\(elements.map(\.canonical).joined(separator: ","))]"
    case .number(let number): Rational(number)?.description ?? description
    default: description
    }
  }

  /// About how much memory it takes.
  var cost: Int {
    switch self {
    case .object(let object):
      object.members.reduce(64) { $0 + $1.key.utf8.count + 32 + $1.value.cost }
    case .array(let elements): elements.reduce(64) { $0 + $1.cost }
    case .string(let text): 48 + text.utf8.count
    default: 48
    }
  }
}
