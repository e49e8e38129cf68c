import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigMQTT

/// A type in the version that it is read in, and why in that one.
package final class MessageType {
  package enum Basis: String {
    /// The protocol has no other version.
    case only
    /// The user named it.
    case given
    /// A CONNECT or a binding states it.
    case seen
    /// The connection's packets fit it best.
    case inferred
    /// The spec makes it the default.
    case `default`
    case newest
  }

  /// The types that carry other messages.
  enum Layer: String {
    case mqtt = "MQTT.Packet"
    case att = "BLE.ATT"
    case advertising = "BLE.AdvertisingData"
  }

  /// What records call a message that nothing gives a type.
  package static let unknownName = "unknown"

  /// Unique within a catalog, and small.
  let index: Int
  package let name: String
  /// Nil for what is named in records but has no spec, such as TLS.
  package let version: String?
  package let basis: Basis
  let layer: Layer?
  /// Set if the handwritten MQTT codec gives the verdict.
  var packetVersion: MQTT.Version?
  /// What it is bound to are pieces of a stream, and not its messages.
  var isStream = false
  var arguments = Arguments()
  @exclusivity(unchecked) var comparison = VersionComparison()

  private(set) var interest = Interest()
  /// Nil until ``takeInterest(_:)``. These two spare most messages a copy of `interest`.
  @exclusivity(unchecked) private(set) var isFollowed: Bool?
  @exclusivity(unchecked) private(set) var idleCases: UInt64 = 0

  private let find: () -> TypeReference?
  /// Looked up late, as a verdict on MQTT alone needs no spec to be compiled.
  package private(set) lazy var reference = find()
  package private(set) lazy var interpreter = makeInterpreter(from: nil)
  private lazy var screen = interpreter.map(Screen.init)
  private lazy var clientInterpreter = makeInterpreter(from: .client)
  private lazy var serverInterpreter = makeInterpreter(from: .server)
  private var judges: [Role?: FrameJudge] = [:]
  private lazy var clientScreen = clientInterpreter.map(Screen.init)
  private lazy var serverScreen = serverInterpreter.map(Screen.init)

  init(
    index: Int, name: String, version: String?, basis: Basis, find: @escaping () -> TypeReference?
  ) {
    (self.index, self.name, self.version, self.basis) = (index, name, version, basis)
    self.find = find
    layer = Layer(rawValue: name)
  }

  /// `Wearable.Command v1`.
  package var title: String { version.map { "\(name) \($0)" } ?? name }

  package var protocolName: String { String(name.prefix { $0 != "." }) }

  package var carriesOthers: Bool { layer != nil }

  var isGuessed: Bool { basis == .inferred || basis == .default || basis == .newest }

  /// Says which version was taken, if neither the user nor the input stated one.
  package var assumption: String? {
    guard isGuessed, let version else { return nil }
    let reason = basis == .inferred ? "inferred from the packets" : "the \(basis.rawValue) version"
    return "\(protocolName) was taken as \(version), \(reason)"
  }

  /// Set if the user named a sender that the type's `@from` rules out.
  package var senderFault: DecodeError? {
    guard let peer = arguments.sender, let senders = reference?.type.senders,
      !senders.isEmpty, !senders.contains(peer)
    else { return nil }
    let allowed = Wording.list(senders)
    return DecodeError(
      .wrongSender, at: 0, expected: allowed, found: peer,
      message: "\(name) is sent by \(allowed), not by \(peer)")
  }

  func interpreter(from role: Role?) -> Interpreter? {
    switch role {
    case .client: clientInterpreter
    case .server: serverInterpreter
    case nil: interpreter
    }
  }

  func interpreter(from role: Role?, adding more: [String: JSONValue]) -> Interpreter? {
    reference.map {
      Interpreter($0, arguments: arguments.values(for: $0.type, from: role).merging(more) { $1 })
    }
  }

  @inline(never)
  func takeInterest(_ catalog: Catalog) {
    if let reference { interest = Interest(in: reference, catalog) }
    (isFollowed, idleCases) = (!interest.conversations.isEmpty, interest.idleCases)
  }

  func screen(from role: Role?) -> Screen? {
    switch role {
    case .client: clientScreen
    case .server: serverScreen
    case nil: screen
    }
  }

  /// Nil if it cannot be cut out of a stream.
  func judge(from role: Role?) -> FrameJudge? {
    if let known = judges[role] { return known }
    guard let interpreter = interpreter(from: role), interpreter.reference.tellsItsEnd else {
      return nil
    }
    // Only a parameter can make the senders differ.
    let isShared = role != nil && interpreter.reference.layout.parameters.isEmpty
    judges[role] = isShared ? judge(from: nil) : FrameJudge(interpreter)
    return judges[role]
  }

  private func makeInterpreter(from role: Role?) -> Interpreter? {
    interpreter(from: role, adding: [:])
  }
}

extension MessageType {
  /// - Parameter reason: Why it should be.
  func requireStreamable(as reason: String) throws(UsageError) {
    guard reference?.tellsItsEnd != true else { return }
    throw UsageError(
      "\(reason), but \(name) does not tell where it ends; name a binary struct that gives it a length or a terminator"
    )
  }
}
