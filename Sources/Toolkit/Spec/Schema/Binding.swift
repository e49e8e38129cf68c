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
    case mqtt(filter: String)
    /// In `path`, `{name}` stands for any text without a slash, and a leading `...` for any prefix.
    case http(method: String, path: String, mediaType: String?)

    package var operations: [Operation] {
      switch self {
      case .gatt: [.read, .write, .notify, .indicate]
      case .manufacturerData, .serviceData: [.data]
      case .mqtt: [.publish]
      case .http: [.request, .response, .error]
      }
    }
  }

  package enum Operation: String, Sendable {
    case read, write, notify, indicate, data, publish, request
    /// The body of an answer with a status of 2xx.
    case response
    /// The body of an answer with a status of 400 or more.
    case error

    /// The operations whose bindings serve this one, in the order in which they are tried.
    package var servedBy: [Operation] { self == .indicate ? [.indicate, .notify] : [self] }
  }

  package let channel: Channel
  package let operation: Operation
  package unowned let type: NamedType
  /// Set if the channel itself tells the version.
  package let version: Int?
  package let place: Place
}

extension WireUUID {
  /// Reads a full UUID, or the 4 or 8 hex digits of one that Bluetooth assigns.
  package init?(bluetooth text: String) {
    let short = text.hasPrefix("0x") ? text.dropFirst(2) : text[...]
    guard short.count == 4 || short.count == 8 else {
      self.init(text)
      return
    }
    self.init("\(("0000" + short).suffix(8))-0000-1000-8000-00805f9b34fb")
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
  package let place: Place
}
