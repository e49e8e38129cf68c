import WirejigCore
import WirejigMQTT

/// A broken statement of the standard that no single packet decides.
final class ConnectionFault {
  let code: ErrorCode
  let path: String
  let text: String
  /// In 3.1.1 and in 5.0. Version 3.1 numbers none.
  let clauses: (String, String)
  /// It is about time, or is something that real peers do and take.
  let isWarning: Bool

  init(
    _ code: ErrorCode, _ path: String, _ text: String, _ old: String, _ new: String? = nil,
    isWarning: Bool = false
  ) {
    (self.code, self.path, self.text, clauses, self.isWarning) = (
      code, path, text, (old, new ?? old), isWarning
    )
  }

  func problem(in version: MQTT.Version) -> Problem {
    let clause = version == .v5 ? clauses.1 : clauses.0
    let rule = version == .v3_1 ? nil : clause.hasPrefix("§") ? clause : "MQTT-\(clause)"
    return Problem(
      code: code, severity: isWarning ? .warning : .error, path: path,
      offset: path.isEmpty ? nil : 0, text: text, rule: rule)
  }
}

extension MQTT.Packet.View {
  var properties: MQTT.ViewList<MQTT.Property.View>? {
    switch self {
    case .publishAck(let ack), .publishReceived(let ack), .publishRelease(let ack),
      .publishComplete(let ack):
      ack.properties
    case .subscribeAck(let answer), .unsubscribeAck(let answer): answer.properties
    case .auth(let status): status.properties
    case .connectAck(let answer): answer.properties
    default: nil
    }
  }
}
