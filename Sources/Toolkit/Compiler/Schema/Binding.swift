import WirejigCore

/// Says which message travels where.
package struct Binding: Sendable {
  package enum Channel: Equatable, Sendable {
    /// A characteristic. A 16- or 32-bit UUID is widened with Bluetooth's base UUID.
    case gatt(WireUUID)
    /// Manufacturer data in an advertisement, after the company's id.
    case manufacturerData(company: UInt16)
    /// Service data in an advertisement, after the UUID.
    case serviceData(WireUUID)
    case mqtt(filter: ChannelPattern)
    case http(HTTPRoute)
    /// The port on which the server listens.
    case tcp(port: UInt16)
    case udp(port: UInt16)

    /// The word after `bind`.
    package var kind: String {
      switch self {
      case .gatt: "gatt"
      case .manufacturerData, .serviceData: "advertising"
      case .mqtt: "mqtt"
      case .http: "http"
      case .tcp: "tcp"
      case .udp: "udp"
      }
    }

    package var route: HTTPRoute? { if case .http(let route) = self { route } else { nil } }

    /// Those of its topic filter or path, if it has one.
    package var forms: [ChannelForm] {
      if case .mqtt(let filter) = self { filter.forms } else { route?.path.forms ?? [] }
    }

    /// Of two bindings that match, the one with the greater list wins.
    package func specificity(of form: ChannelForm) -> [Int] {
      guard let route else { return form.specificity }
      let conditions = route.groups.count + route.conditions.count
      return [route.mediaType == nil ? 0 : 1] + form.specificity + [conditions]
    }

    package var operations: [Operation] {
      switch self {
      case .gatt: [.read, .write, .notify, .indicate]
      case .manufacturerData, .serviceData: [.data]
      case .mqtt: [.publish]
      case .http: [.request, .response, .error]
      case .tcp, .udp: [.client, .server]
      }
    }
  }

  package enum Operation: String, Sendable {
    case read, write, notify, indicate, data, publish, request
    /// The body of an answer with a status of 2xx.
    case response
    /// The body of an answer with a status of 400 or more.
    case error
    /// What that end sends over TCP or UDP.
    case client, server

    /// The operations whose bindings serve this one, in the order in which they are tried.
    package var servedBy: [Operation] { self == .indicate ? [.indicate, .notify] : [self] }
  }

  package let channel: Channel
  package let operation: Operation
  package unowned let type: NamedType
  /// Set if the channel itself tells the version.
  package let version: Int?
  /// The channel's values are pieces of a byte stream, and a message may span several.
  package let isStream: Bool
  package let place: SpecPlace
}

extension Schema {
  /// The bindings in their order, in runs that stand in the same `if` groups.
  package var bindingGroups: [(conditions: [RequestCondition], bindings: [Binding])] {
    bindings.reduce(into: []) { runs, binding in
      let conditions = binding.channel.route?.groups ?? []
      if runs.last?.conditions != conditions { runs.append((conditions, [])) }
      runs[runs.count - 1].bindings.append(binding)
    }
  }
}

/// A `test` line.
package struct SpecTest: Sendable {
  package enum Expectation: Sendable {
    case roundTrips(JSONValue)
    case decodes(JSONValue)
    case fails
  }

  package unowned let type: NamedType
  package let versions: [Int]
  package let arguments: [String: JSONValue]
  package let bytes: [UInt8]
  package let expectation: Expectation
  package let place: SpecPlace
}
