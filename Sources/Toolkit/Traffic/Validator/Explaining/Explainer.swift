import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Prepares records to be shown. It decodes them again, so only those shown pay for it.
///
/// Besides what specs mark as secret, it masks all that no spec explains.
package final class Explainer {
  /// One layer, read again.
  struct Reading {
    let verdict: Verdict
    var interpreter: Interpreter?
    var decoding: Decoding?
    var concealment: Concealment?
  }

  private static let mostSpans = 5000
  /// Fields this close to the first fault are kept, however far into a message it lies.
  private static let aroundFault = 2048

  package let showsSecrets: Bool
  private let catalog: Catalog
  private let isPasted: Bool
  private var keysByProtocol: [String: SecretKeys] = [:]
  /// This compiles every spec, so it waits for text that no spec explains.
  private lazy var allKeys = SecretKeys(of: catalog.library.names.compactMap(schema))
  /// If the user's own specs have secrets, those may be in any bytes.
  private lazy var expectsSecrets = catalog.library.ownNames.compactMap(schema)
    .contains(where: \.hasSecrets)

  /// - Parameter isPasted: The user chose these very bytes to look at. Otherwise text with a problem
  ///   may be any line of a log.
  package init(_ catalog: Catalog, showsSecrets: Bool = false, isPasted: Bool = false) {
    (self.catalog, self.showsSecrets, self.isPasted) = (catalog, showsSecrets, isPasted)
  }

  /// The packet, then its payloads.
  /// - Parameters:
  ///   - rivals: Other types that the bytes may have, whose secrets are masked too.
  ///   - listsFields: Without it, the explanations may lack spans.
  package func explain(_ record: Record, rivals: [Guess]? = nil, listsFields: Bool = true)
    -> [Explanation]
  {
    let packet = read(record.verdict, of: record, listsFields: listsFields)
    let (bytes, outer) = (record.verdict.bytes, packet.concealment)
    if let rivals, let outer { conceal(outer, from: rivals) }
    var cargo = outer?.cargo
    let payloads = record.payloads.map { payload in
      let reading = read(payload, of: record, listsFields: listsFields)
      var explanation = Explanation(reading)
      explanation.offset = bytes.offset(of: payload.bytes)
      if let offset = explanation.offset, let inner = reading.concealment {
        outer?.hide(inner.hidden, at: offset)
        cargo?.remove(offset..<offset + payload.bytes.count)
      }
      return explanation
    }
    if let outer, let cargo, !cargo.isEmpty { conceal(cargo, of: packet, record, in: outer) }
    return [Explanation(packet)] + payloads
  }

  /// One of a record's layers, with no secret in its problems and notes.
  package func masking(_ layer: Verdict, of record: Record) -> Verdict {
    guard !showsSecrets, layer.status == .valid || layer.status == .invalid else { return layer }
    return read(layer, of: record, listsFields: false).concealment?.masking(layer) ?? layer
  }

  private func schema(_ name: String) -> Schema? { catalog.library.schema(named: name) }

  private func read(_ layer: Verdict, of record: Record, listsFields: Bool) -> Reading {
    var reading = Reading(verdict: layer, interpreter: record.interpreter(for: layer))
    guard let interpreter = reading.interpreter else {
      reading.concealment = showsSecrets ? nil : Concealment(layer.bytes)
      // Of a packet that the capture cut short, the type and the start of the length say enough.
      reading.concealment?.hide(from: layer.type.layer == .mqtt ? 2 : 0)
      return reading
    }
    if !showsSecrets {
      let type = interpreter.reference.type
      let keys = keysByProtocol[type.schema.name] ?? SecretKeys(of: [type.schema])
      keysByProtocol[type.schema.name] = keys
      let isTraffic =
        record.route != nil || record.channel != nil || !isPasted && !layer.problems.isEmpty
      reading.concealment = Concealment(
        layer.bytes, as: type, keys: keys, isTraffic: isTraffic,
        hasFailed: layer.status == .invalid)
    }
    let fault = layer.problems.first?.offset
    // The paths of problems are masked by those of the secrets around them.
    let decoding = interpreter.survey(
      layer.bytes, mostSpans: listsFields || !layer.problems.isEmpty ? Self.mostSpans : 0,
      focus: fault.map { $0 - Self.aroundFault..<$0 + Self.aroundFault } ?? 0..<0,
      watcher: reading.concealment)
    reading.decoding = decoding
    reading.concealment?.conclude(decoding)
    if layer.type.layer != .mqtt { reading.concealment?.hideIfConnect() }
    if layer.type.layer == .att, !decoding.errors.isEmpty, record.route != nil || expectsSecrets {
      reading.concealment?.hide(from: max(3, decoding.endOfFields))
    }
    return reading
  }

  /// What a packet carries and no binding explains. An advertisement is for all to hear.
  private func conceal(
    _ cargo: OffsetSet, of packet: Reading, _ record: Record, in outer: Concealment
  ) {
    guard let layer = packet.verdict.type.layer, layer != .advertising else { return }
    guard record.route == nil, !expectsSecrets else { return outer.hide(cargo) }
    // Whoever pastes a packet asks to see it, but may not know of the passwords in it.
    let text = Concealment(outer.bytes, keys: keys(forUnknown: outer.bytes))
    for run in cargo.runs { text.hideInUnknownText(run) }
    outer.hide(text.hidden)
  }

  private func keys(forUnknown bytes: UnsafeRawBufferPointer) -> SecretKeys {
    bytes.contains { $0 == .ascii(":") || $0 == .ascii("=") } ? allKeys : SecretKeys(of: [])
  }

  /// A rival that fits less well still says where its secrets are. One that would fit better but for
  /// a fault says all that it did not understand, too.
  private func conceal(_ concealment: Concealment, from rivals: [Guess]) {
    let bytes = concealment.bytes
    let text = Concealment(bytes, keys: keys(forUnknown: bytes))
    text.hideInUnknownText(bytes.indices)
    concealment.hide(text.hidden)
    let best = rivals.filter { $0.fault == nil }.map(\.evidence.bits).max() ?? -.infinity
    // A fit with nothing in its favour understands nothing.
    if best <= 0 && expectsSecrets { concealment.hide(from: 0) }
    for rival in rivals where rival.fault == nil || rival.evidence.bits > Guess.leastEvidence {
      guard let interpreter = rival.type.interpreter, interpreter.reference.type.canHoldSecret
      else { continue }
      // The guess may have a line end more or less, which changes no offset.
      rival.bytes.withUnsafeBytes { spelling in
        let own = Concealment(
          spelling, as: interpreter.reference.type, keys: allKeys, hasFailed: rival.fault != nil)
        own.conclude(interpreter.survey(spelling, mostSpans: Self.mostSpans, watcher: own))
        for secret in own.secrets { concealment.hide(secret.bytes) }
        let isCutShort = rival.fault?.needsMoreBytes == true
        let isBetter = rival.evidence.bits > best || !own.secrets.isEmpty || isCutShort
        if rival.fault != nil && isBetter || own.isAbridged { concealment.hide(own.hidden) }
      }
    }
  }
}

extension Concealment {
  /// An MQTT CONNECT that is being read as something else still has its password.
  fileprivate func hideIfConnect() {
    for name in ["\0\u{4}MQTT", "\0\u{6}MQIsdp"] {
      guard
        let start = bytes.indices.prefix(6).first(where: { bytes[$0...].starts(with: name.utf8) })
      else { continue }
      hide(from: start + name.utf8.count)
    }
  }
}

extension UnsafeRawBufferPointer {
  /// Nil unless `part` points into these bytes.
  fileprivate func offset(of part: Self) -> Int? {
    guard let base = baseAddress, let start = part.baseAddress, start >= base,
      start + part.count <= base + count
    else { return nil }
    return start - base
  }
}
