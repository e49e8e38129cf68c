import WirejigEngine
import WirejigMQTT

/// What the validator keeps of MQTT while it reads one input.
struct MQTTState {
  /// The version that the last pasted CONNECT stated.
  var pastedVersion: MQTT.Version?

  private let memory = MQTTMemory()
  private var connections: [Int: MQTTConnection] = [:]
  /// The latest for each low byte of a number, which spares most packets the dictionary.
  private var recent = [(number: Int, connection: MQTTConnection)?](repeating: nil, count: 256)

  @inline(__always)
  mutating func connection(_ number: Int, _ options: @autoclosure () -> ValidationOptions)
    -> MQTTConnection
  {
    if let known = recent[number & 0xFF], known.number == number { return known.connection }
    let connection = connections[number] ?? MQTTConnection(options(), sharing: memory)
    (connections[number], recent[number & 0xFF]) = (connection, (number, connection))
    return connection
  }

  mutating func remove(_ number: Int) -> MQTTConnection? {
    recent[number & 0xFF] = nil
    return connections.removeValue(forKey: number)
  }

  func addCounts(to tally: inout Tally) {
    let names: KeyValuePairs<MQTT.PacketType, String> = [
      .connectAck: "CONNECT", .publishAck: "PUBLISH with QoS 1",
      .publishReceived: "PUBLISH with QoS 2", .publishComplete: "PUBREL",
      .subscribeAck: "SUBSCRIBE", .unsubscribeAck: "UNSUBSCRIBE", .pingResponse: "PINGREQ",
    ]
    for (answer, name) in names where memory.requests[Int(answer.rawValue)].count > 0 {
      tally.conversations.requests["MQTT \(name)"] = memory.requests[Int(answer.rawValue)]
    }
  }
}

/// What all connections share.
final class MQTTMemory {
  /// How many bytes their aliases and awaited acknowledgements take.
  @exclusivity(unchecked) var used = 0
  /// By the type of the answer.
  @exclusivity(unchecked) var requests = [RequestTally](repeating: RequestTally(), count: 16)
}
