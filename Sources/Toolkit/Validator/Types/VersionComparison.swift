import WirejigCore
import WirejigInterpreter
import WirejigMQTT
import WirejigSpec

/// Picks the messages to read in other versions too, so that a large capture pays for only a few.
struct VersionComparison {
  private var valid = 0
  private var invalid = 0
  /// A new first byte is often a new case.
  private var seenFirstBytes = [Bool](repeating: false, count: 256)

  mutating func isDue(_ bytes: UnsafeRawBufferPointer, isValid: Bool, _ detail: Interpreter.Detail)
    -> Bool
  {
    guard isValid else {
      invalid += 1
      return invalid <= 1000
    }
    valid += 1
    let first = Int(bytes.first ?? 0)
    defer { seenFirstBytes[first] = true }
    return !seenFirstBytes[first] || valid <= (detail == .problems ? 32 : 1000)
  }
}

extension Interpreter {
  /// The other versions that accept what this one rejects, or that read another value.
  func alternatives(for bytes: UnsafeRawBufferPointer, arguments: [String: JSONValue]) -> [Verdict
    .Alternative]
  {
    let own = decode(bytes)
    return reference.type.versions.filter { $0 != reference.version }.compactMap { version in
      let other = TypeReference(reference.type, version: version)
      let decoding = Interpreter(other, arguments: arguments).decode(bytes)
      guard let value = decoding.value else { return nil }
      guard let ownValue = own.value else { return .init(version: other.versionName) }
      // A version that has to pass over more of the message is no rival reading of it.
      guard decoding.warnings.count <= own.warnings.count,
        isText ? ownValue.conflicts(with: value) : ownValue != value
      else { return nil }
      let text = value.description
      let reading = text.count > 120 ? text.prefix(120) + "…" : text
      return .init(version: other.versionName, reading: reading)
    }
  }
}

extension JSONValue {
  /// Whether the two disagree in more than a field that only one has, such as a newer default.
  fileprivate func conflicts(with other: JSONValue) -> Bool {
    switch (self, other) {
    case (.object(let own), .object(let other)):
      if own.members.count == 1, other.members.count == 1 {
        let (left, right) = (own.members[0], other.members[0])
        return left.key != right.key || left.value.conflicts(with: right.value)
      }
      let values = Dictionary(other.members.map { ($0.key, $0.value) }) { first, _ in first }
      return own != other && own.members.contains { values[$0.key].map($0.value.conflicts) == true }
    case (.array(let own), .array(let other)):
      return own.count != other.count || zip(own, other).contains { $0.conflicts(with: $1) }
    default: return self != other
    }
  }
}

extension MQTT.Version {
  /// Of valid packets, only a PUBLISH reads two ways: its properties may be taken for payload.
  func alternatives(
    for bytes: UnsafeRawBufferPointer, read own: MQTT.Packet.View?, from sender: MQTT.Sender?
  ) -> [Verdict.Alternative] {
    // 3.1 ignores flags, so it would accept many packets that were never meant for it.
    [Self.v3_1_1, .v5].filter { $0 != self }.compactMap { version in
      switch (own, try? MQTT.Packet.View(decoding: bytes, version: version, from: sender)) {
      case (nil, .some): .init(version: version.description)
      case (.publish(let own), .publish(let other)) where own.payload.count != other.payload.count:
        .init(
          version: version.description,
          reading: "a payload of \(Wording.count(other.payload.count, "byte"))")
      default: nil
      }
    }
  }
}
