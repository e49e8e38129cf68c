import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigMQTT

/// Picks the messages to read in other versions too, so that a large capture pays for only a few.
struct VersionComparison {
  private static var firstFew: Int { 32 }

  private var valid = 0
  private var invalid = 0
  /// A new first byte is often a new case.
  private var seenFirstBytes = [Bool](repeating: false, count: 256)

  /// Whether `isDue` would say no to a valid message that is not shown.
  func isDone(with bytes: UnsafeRawBufferPointer) -> Bool {
    valid >= Self.firstFew && seenFirstBytes[Int(bytes.first ?? 0)]
  }

  mutating func isDue(_ bytes: UnsafeRawBufferPointer, isValid: Bool, isShown: Bool) -> Bool {
    guard isValid else {
      invalid += 1
      return invalid <= 1000
    }
    // Comparing values takes many times the message's size in memory.
    guard bytes.count <= 64 << 10 else { return false }
    valid += 1
    let first = Int(bytes.first ?? 0)
    defer { seenFirstBytes[first] = true }
    return !seenFirstBytes[first] || valid <= (isShown ? 1000 : Self.firstFew)
  }
}

extension Interpreter {
  /// The other versions that accept what this one rejects, or that read another value.
  func alternatives(
    for bytes: UnsafeRawBufferPointer, isValid: Bool, arguments: [String: JSONValue]
  ) -> [Verdict.Alternative] {
    // Of an invalid message it matters only who accepts it, which needs no values.
    let own = isValid ? decode(bytes) : nil
    return reference.type.versions.filter { $0 != reference.version }.compactMap { version in
      let other = TypeReference(reference.type, version: version)
      let decoding = Interpreter(other, arguments: arguments).decode(
        bytes, detail: isValid ? .value : .problems)
      guard decoding.errors.isEmpty else { return nil }
      guard let own, let ownValue = own.value, let value = decoding.value else {
        return .init(version: other.versionName)
      }
      // A version that has to pass over more of the message is no rival reading of it.
      guard decoding.warnings.count <= own.warnings.count, ownValue != value,
        let text = isText ? ownValue.conflict(with: value) : value.description
      else { return nil }
      let reading = text.count > 120 ? text.prefix(120) + "…" : text
      return .init(version: other.versionName, reading: reading)
    }
  }
}

extension JSONValue {
  /// What `other` has where the two first disagree. A field that only one has, such as a newer
  /// default, is no disagreement.
  fileprivate func conflict(with other: JSONValue, at path: String = "") -> String? {
    var parts: [(step: String, own: JSONValue, other: JSONValue)] = []
    switch (self, other) {
    case (.object(let own), .object(let other)) where !own.isAnotherCase(than: other):
      let values = Dictionary(other.members.map { ($0.key, $0.value) }) { first, _ in first }
      parts = own.members.compactMap { member in
        values[member.key].map { (FieldPath.step(key: member.key), member.value, $0) }
      }
    case (.array(let own), .array(let other)) where own.count == other.count:
      parts = own.indices.map { (FieldPath.step(index: $0), own[$0], other[$0]) }
    default: return path.isEmpty ? other.description : "\(path) as \(other)"
    }
    for part in parts where part.own != part.other {
      let inner = FieldPath.join(path, part.step)
      if let conflict = part.own.conflict(with: part.other, at: inner) { return conflict }
    }
    return nil
  }
}

extension JSONObject {
  fileprivate func isAnotherCase(than other: JSONObject) -> Bool {
    members.count == 1 && other.members.count == 1 && members[0].key != other.members[0].key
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
