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

  mutating func forget(_ number: Int) { (connections[number], recent[number & 0xFF]) = (nil, nil) }
}

/// How many bytes the aliases and awaited acknowledgements of all connections take together.
final class MQTTMemory {
  @exclusivity(unchecked) var used = 0
}
