import WirejigCore

/// Who sent a message to whom.
package struct Route: Sendable, Equatable {
  /// Unique within one input, even where ports or handles are used again. Advertising has 0.
  package var connection: Int
  /// Tells the two directions apart, even when `sender` is unknown.
  package var side: Side
  /// The sender's part in MQTT, HTTP or ATT.
  package var sender: Role?
  package var source: Endpoint?
  package var destination: Endpoint?

  /// This route, or its reverse.
  @inline(__always)
  func from(_ side: Side, as sender: Role? = nil) -> Route {
    Route(
      connection: connection, side: side, sender: sender,
      source: side == self.side ? source : destination,
      destination: side == self.side ? destination : source)
  }
}

extension Route {
  /// For what is about a connection, and neither of its ends.
  package init(connection: Int) { self.init(connection: connection, side: .first) }
}

/// It has no raw values, which would make each comparison one of strings.
package enum Role: Sendable {
  case client, server

  package var name: String { self == .client ? "client" : "server" }
}

/// One end of a connection: in TCP the first is the first heard, in Bluetooth the host or central.
@usableFromInline
package enum Side: Sendable {
  case first, second

  @inlinable package var other: Side { self == .first ? .second : .first }
}

/// One value for each end of a connection.
@usableFromInline
package struct Sides<Value> {
  @usableFromInline var first: Value
  @usableFromInline var second: Value

  package init(_ make: (Side) -> Value) { (first, second) = (make(.first), make(.second)) }

  @inlinable package subscript(side: Side) -> Value {
    @inline(__always) get { if case .first = side { first } else { second } }
    @inline(__always) _modify { if case .first = side { yield &first } else { yield &second } }
  }
}

package enum Endpoint: Sendable, Hashable, CustomStringConvertible {
  case ip(IPAddress, port: UInt16)
  case bluetooth(DeviceAddress)

  package var description: String {
    switch self {
    case .ip(let address, let port): address.isV4 ? "\(address):\(port)" : "[\(address)]:\(port)"
    case .bluetooth(let address): address.description
    }
  }
}

/// An IPv6 address, or an IPv4 address mapped into one.
package struct IPAddress: Sendable, Hashable, CustomStringConvertible {
  var high: UInt64
  var low: UInt64

  var isV4: Bool { high == 0 && low >> 32 == 0xFFFF }

  /// Dotted, or as RFC 5952 says.
  package var description: String {
    if isV4 { return [24, 16, 8, 0].map { String(low >> $0 & 0xFF) }.joined(separator: ".") }
    let groups = [high, low].flatMap { half in [48, 32, 16, 0].map { half >> $0 & 0xFFFF } }
    func text(_ part: ArraySlice<UInt64>) -> String {
      part.map { String($0, radix: 16) }.joined(separator: ":")
    }
    let runs = groups.indices.map { groups[$0...].prefix { $0 == 0 } }
    guard let run = runs.max(by: { $0.count < $1.count }), run.count > 1 else {
      return text(groups[...])
    }
    return text(groups[..<run.startIndex]) + "::" + text(groups[run.endIndex...])
  }
}
