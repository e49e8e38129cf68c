/// What both error types hold. A class, so that a throwing call returns in registers.
@usableFromInline
final class Fault: Sendable, Equatable {
  let code: ErrorCode
  let offset: Int
  let path: String
  let expected: String
  let found: String
  let message: String
  let rule: String?
  /// Bytes without which more input cannot change this fault, if there are such.
  let awaited: [UInt8]

  init(
    code: ErrorCode, offset: Int, path: String, expected: String, found: String,
    message: String?, rule: String?, awaited: [UInt8] = []
  ) {
    self.code = code
    self.offset = offset
    self.path = path
    self.expected = expected
    self.found = found
    self.message = message ?? "expected \(expected), found \(found)"
    self.rule = rule
    self.awaited = awaited
  }

  func moved(to offset: Int, path: String) -> Fault {
    Fault(
      code: code, offset: offset, path: path, expected: expected, found: found, message: message,
      rule: rule, awaited: awaited)
  }

  func prefixed(by step: String) -> Fault {
    moved(to: offset, path: FieldPath.join(step, path))
  }

  func describe(place: String) -> String {
    var text = place.isEmpty ? message : "\(place): \(message)"
    if let rule { text += " (\(rule))" }
    return "\(text) [\(code.rawValue)]"
  }

  @usableFromInline
  static func == (left: Fault, right: Fault) -> Bool {
    left.code == right.code && left.offset == right.offset && left.path == right.path
      && left.message == right.message && left.rule == right.rule
  }
}
