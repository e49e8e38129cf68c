import WirejigCapture
import WirejigCompiler
import WirejigCore

/// What the user supplies for the parameters of a type.
package struct Arguments {
  private static let senderName = "sender"

  private(set) var sender: String?
  private var given: [String: JSONValue] = [:]

  init() {}

  /// - Parameter assignments: Each is `name=value`.
  init(for type: NamedType, sender: String?, assignments: [String]) throws(UsageError) {
    let names = type.parameters.map(\.name)
    for assignment in assignments {
      guard let equals = assignment.firstIndex(of: "=") else {
        throw UsageError("--param takes NAME=VALUE, not '\(assignment)'")
      }
      let name = String(assignment[..<equals])
      guard let parameter = type.parameters.first(where: { $0.name == name }) else {
        throw UsageError("\(type.qualifiedName) has no parameter", name, among: names)
      }
      given[name] = try parameter.value(of: String(assignment[equals...].dropFirst()))
    }
    if let sender {
      let parameter = type.parameters.first { $0.name == Self.senderName }
      let peers = type.schema.peers.isEmpty ? parameter?.caseNames ?? [] : type.schema.peers
      guard peers.contains(sender) else {
        throw UsageError("\(type.schema.name) has no peer", sender, among: peers)
      }
      self.sender = sender
      given[Self.senderName] = try parameter?.value(of: sender)
    }
    if let name = type.parameters.first(where: { given[$0.name] ?? $0.defaultValue == nil })?.name {
      let flag = name == Self.senderName ? "--from PEER" : "--param \(name)=VALUE"
      throw UsageError("\(type.qualifiedName) needs \(flag)")
    }
  }

  /// The part that the named sender plays.
  var role: Role? { sender.flatMap(Role.init(peer:)) }

  /// The user's values, with the direction that a capture shows if the user named no sender.
  func values(for type: NamedType, from role: Role?) -> [String: JSONValue] {
    guard let role, given[Self.senderName] == nil,
      let parameter = type.parameters.first(where: { $0.name == Self.senderName }),
      let peer = (parameter.caseNames ?? type.schema.peers).first(where: { Role(peer: $0) == role })
    else { return given }
    return given.merging([Self.senderName: .string(peer)]) { $1 }
  }

  static func areNeeded(by type: NamedType) -> Bool {
    type.parameters.contains { $0.defaultValue == nil && $0.name != senderName }
  }
}

extension Role {
  /// Specs name their peers freely. These are the names whose direction is plain.
  init?(peer: String) {
    switch peer {
    case "client", "app", "central", "phone": self = .client
    case "server", "device", "peripheral", "broker": self = .server
    default: return nil
    }
  }
}

extension Parameter {
  fileprivate var caseNames: [String]? { type.reference?.type.shape.cases.map(\.name) }

  fileprivate func value(of text: String) throws(UsageError) -> JSONValue {
    if let caseNames {
      guard caseNames.contains(text) else {
        throw UsageError("the parameter '\(name)' has no value", text, among: caseNames)
      }
      return .string(text)
    }
    var wanted = type.phrase
    switch type {
    case .bool:
      if let flag = Bool(text) { return .bool(flag) }
      wanted = "true or false"
    case .integer(let range):
      let number = text.hasPrefix("0x") ? Int(text.dropFirst(2), radix: 16) : Int(text)
      if let number, range.contains(WideInteger(number)) { return .integer(number) }
      wanted = "an integer from \(range.lowerBound) to \(range.upperBound)"
    case .string: return .string(text)
    default: return (try? JSONValue(decoding: text.utf8)) ?? .string(text)
    }
    throw UsageError("the parameter '\(name)' takes \(wanted), not '\(text)'")
  }
}
