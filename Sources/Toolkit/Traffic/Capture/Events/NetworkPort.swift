/// The port on which a server listens.
package struct NetworkPort: Sendable, Hashable, CustomStringConvertible {
  package enum Transport: String, Sendable {
    case tcp, udp
  }

  /// What the user says that it carries.
  package enum Use: Sendable {
    case ownProtocol, mqtt
  }

  package var transport: Transport
  package var number: UInt16

  package init(_ transport: Transport, _ number: UInt16) {
    (self.transport, self.number) = (transport, number)
  }

  /// As `--bind` names it.
  package var description: String { "\(transport.rawValue):\(number)" }
}
