import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigMQTT

final class MQTTPacketTarget: MessageTarget {
  let readings: Readings<(pairs: [MQTTAgreement], mutator: MessageMutator)>

  init() throws {
    readings = Readings(
      try MQTT.Version.allCases.map { version in
        let pairs = try MQTTAgreement.all(in: version)
        return (pairs[0].spec.reference.label, (pairs, MessageMutator(pairs[0].spec)))
      })
  }

  var messages: [(interpreter: Interpreter, spec: GeneratedSpec)] {
    readings.all.map(\.reading.pairs[0].spec).map { ($0, GeneratedSpec(builtIn: $0.schema)) }
  }

  var dictionary: [[UInt8]] {
    readings.all[0].reading.pairs[0].spec.schema.tokens + words("$share/", "/#", "+/", "$SYS")
  }

  func seeds() -> [[UInt8]] { readings.seeds { $0.mutator.seeds() } }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    readings.mutate(input, &mutation) { $0.mutator.mutate($1, &$2) }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let (hash, input) = (InputHash(input), LabelledInput(input))
    let pairs = readings[input.label].reading.pairs
    pairs[0].spec.steer(by: input.content)
    // A sender only adds rules.
    for pair in pairs
    where pair.sender == nil || hash.callsForCheck(oneIn: 8) {
      try pair.check(input.content)
      try input.content.withExactCopy { try check($0, pair, hash) }
    }
  }

  private func check(
    _ bytes: UnsafeRawBufferPointer, _ pair: MQTTAgreement, _ hash: InputHash
  ) throws {
    let (version, sender) = (pair.version, pair.sender)
    let view: MQTT.Packet.View
    do { view = try MQTT.Packet.View(decoding: bytes, version: version, from: sender) } catch {
      return try error.check(against: bytes)
    }
    for warning in view.warnings(in: bytes, version: version, from: sender) {
      try warning.check(against: bytes)
    }
    guard sender == nil, hash.callsForCheck(oneIn: 8) else { return }
    let packet = MQTT.Packet(view)
    try require(packet.type == view.type, "a view of \(view.type) is copied as \(packet.type)")
    try packet.checkView(of: bytes, version: MQTT.Version.allCases.firstIndex(of: version) ?? 0)
    try packet.checkRoundTrip(version)
    try pair.checkBuilding(like: packet, hash)
    // Another version may refuse the packet, but must not change it.
    for other in MQTT.Version.allCases where other != version {
      if (try? packet.encoded(version: other)) != nil { try packet.checkRoundTrip(other) }
    }
    if case .unsubscribe(let body) = packet { try checkMatching(body.filters.prefix(4), version) }
  }

  /// Tries each filter on the others, with their wildcards taken out, level by level.
  private func checkMatching(_ filters: ArraySlice<String>, _ version: MQTT.Version) throws {
    func levels(_ text: some Sequence<UInt8>) -> [[UInt8]] {
      text.split(separator: .ascii("/"), omittingEmptySubsequences: false).map(Array.init)
    }
    let (one, all) = (Array("+".utf8), Array("#".utf8))
    for text in filters {
      let filter = try MQTT.TopicFilter(text, version: version)
      let pattern = Array(levels(text.utf8).dropFirst(filter.shareName == nil ? 0 : 2))
      for topic in filters.map({ $0.utf8.filter { [$0] != one && [$0] != all } }) {
        let (names, fixed) = (levels(topic), pattern.prefix { $0 != all })
        let isHidden = topic.first == .ascii("$") && [one, all].contains(pattern[0])
        let expected =
          !topic.isEmpty && !isHidden && zip(fixed, names).allSatisfy { $0 == one || $0 == $1 }
          && (pattern.last == all ? names.count >= fixed.count : names.count == fixed.count)
        try require(
          filter.matches(String(decoding: topic, as: UTF8.self)) == expected,
          "\(filter) should \(expected ? "" : "not ")match \(String(decoding: topic, as: UTF8.self))"
        )
      }
    }
  }
}
