import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigSpec

/// Prepares records for people to read. It decodes them again, so only those shown pay for it.
package final class Explainer {
  private let catalog: Catalog
  private let options: ValidationOptions
  private let showsSecrets: Bool
  private var keysByProtocol: [String: SecretKeys] = [:]
  /// This compiles every spec, so it waits for text that no spec explains.
  private lazy var allKeys = SecretKeys(of: catalog.library.names.compactMap(schema))
  /// The protocols with secrets that the user brought or named.
  private lazy var secretSchemas: [Schema] = {
    let bound = options.bindings.compactMap { $0.split(separator: "=").last?.prefix { $0 != "." } }
    let chosen = options.type.flatMap { $0.carriesOthers ? nil : [$0.protocolName] } ?? []
    let names = catalog.library.ownNames + bound.map(String.init) + chosen
    return names.compactMap(schema).filter(\.hasSecrets)
  }()
  /// If so, they may be in any bytes.
  private var expectsSecrets: Bool { !secretSchemas.isEmpty }

  package init(
    _ catalog: Catalog, options: ValidationOptions = ValidationOptions(), showsSecrets: Bool = false
  ) {
    (self.catalog, self.options, self.showsSecrets) = (catalog, options, showsSecrets)
  }

  /// The packet, then its payloads.
  /// - Parameter rivals: Other types that the bytes may have, whose secrets are masked too.
  package func explain(_ record: Record, rivals: [Guess]? = nil) -> [Explanation] {
    let packet = record.verdict
    let decoding = record.decode(packet)
    var outer = showsSecrets ? nil : conceal(packet, decoding)
    if let rivals { outer?.include(conceal(packet.bytes, from: rivals)) }
    var payloads: [Explanation] = []
    for payload in record.payloads {
      let (inner, offset) = (record.decode(payload), packet.bytes.offset(of: payload.bytes))
      let concealment = showsSecrets ? nil : conceal(payload, inner)
      if let concealment, let offset { outer?.include(concealment, at: offset) }
      payloads.append(Explanation(payload, inner, concealment))
      payloads[payloads.count - 1].offset = offset
    }
    if !showsSecrets, !payloads.contains(where: { $0.offset != nil }) {
      let carried = packet.type.carriesOthers ? decoding?.spans.filter { $0.content == .free } : []
      for range in decoding == nil ? [packet.bytes.indices] : carried?.map(\.bytes) ?? [] {
        outer?.include(concealCargo(range, of: record), at: range.lowerBound)
      }
    }
    return [Explanation(packet, decoding, outer)] + payloads
  }

  /// One of a record's layers, with no secret in its problems and notes.
  package func masking(_ layer: Verdict, of record: Record) -> Verdict {
    guard !showsSecrets, layer.status == .valid || layer.status == .invalid,
      layer.type.reference?.type.schema.hasSecrets != false
    else { return layer }
    var concealment = conceal(layer, record.decode(layer))
    if layer.type.reference == nil { concealment.include(concealText(layer.bytes)) }
    return concealment.masking(layer)
  }

  /// A remark on the input may quote a line that was passed over.
  package func masking(note: String) -> String {
    guard !showsSecrets, let quote = note.offset(of: ": \""),
      options.type?.reference?.type.canHoldSecret == true || expectsSecrets
        || allKeys.firstValue(in: note.utf8.dropFirst(quote + 1)) != nil
    else { return note }
    return String(decoding: note.utf8.prefix(quote + 2), as: UTF8.self) + Explanation.mask
  }

  private func schema(_ name: String) -> Schema? { catalog.library.schema(named: name) }

  private func conceal(_ layer: Verdict, _ decoding: Decoding?) -> Concealment {
    guard let decoding, let type = layer.type.reference?.type else {
      var concealment = Concealment(layer.bytes, keys: SecretKeys(of: []))
      // The start of a packet that the capture cut short.
      if layer.type.layer == .mqtt { concealment.hide(from: 2) }
      concealment.hideIfConnect()
      return concealment
    }
    let keys = keysByProtocol[type.schema.name] ?? SecretKeys(of: [type.schema])
    keysByProtocol[type.schema.name] = keys
    var concealment = Concealment(layer.bytes, as: type, decoding, keys: keys)
    if layer.type.layer != .mqtt { concealment.hideIfConnect() }
    return concealment
  }

  /// For bytes that no binding explains: an unbound payload, or a piece of a long value.
  private func concealCargo(_ range: Range<Int>, of record: Record) -> Concealment {
    var concealment = concealText(UnsafeRawBufferPointer(rebasing: record.verdict.bytes[range]))
    let isForeign =
      switch record.channel {
      case .gatt(let access):
        access.uuid != nil && record.payloads.isEmpty && !carriesSecrets(.gatt(access))
      case .topic(let utf8): !carriesSecrets(.topic(utf8))
      case .http: true
      case nil: record.verdict.type.layer == .advertising
      }
    // Only in text could a secret be told by its key.
    let isAnything =
      record.verdict.type.name == MessageType.unknownName
      && record.verdict.bytes.first != .ascii("{") && record.verdict.bytes.first != .ascii("[")
    if !isForeign && (isAnything || expectsSecrets) { concealment.hide(from: 0) }
    return concealment
  }

  /// Whether a spec sends binary secrets that way, in any version and by any operation.
  private func carriesSecrets(_ channel: Channel) -> Bool {
    secretSchemas.flatMap(\.bindings).contains { binding in
      guard binding.type.format == .binary, binding.type.canHoldSecret else { return false }
      return switch (binding.channel, channel) {
      case (.gatt(let uuid), .gatt(let access)): uuid == access.uuid
      case (.mqtt(let filter), .topic(let utf8)): filter.matches(topic: utf8)
      default: false
      }
    }
  }

  private func concealText(_ bytes: UnsafeRawBufferPointer) -> Concealment {
    let mayHaveKeys = bytes.contains { $0 == .ascii(":") || $0 == .ascii("=") }
    var concealment = Concealment(bytes, keys: mayHaveKeys ? allKeys : SecretKeys(of: []))
    concealment.hideInUnknownText(bytes.indices)
    return concealment
  }

  /// A rival that fits less well still says where its secrets are. One that would fit better but for
  /// a fault says all that it did not understand, too.
  private func conceal(_ bytes: UnsafeRawBufferPointer, from rivals: [Guess]) -> Concealment {
    var concealment = concealText(bytes)
    let best = rivals.filter { $0.fault == nil }.map(\.evidence.bits).max() ?? -.infinity
    // A fit with nothing in its favour understands nothing.
    if best <= 0 && expectsSecrets { concealment.hide(from: 0) }
    for rival in rivals where rival.fault == nil || rival.evidence.bits > Guess.leastEvidence {
      guard let interpreter = rival.type.interpreter, interpreter.reference.type.canHoldSecret
      else { continue }
      let decoding = rival.bytes.withRawBytes { interpreter.decode($0, detail: .spans) }
      let own = Concealment(bytes, as: interpreter.reference.type, decoding, keys: allKeys)
      for secret in own.secrets { concealment.hide(secret.bytes) }
      let isCutShort = rival.fault?.needsMoreBytes == true
      if rival.fault != nil, rival.evidence.bits > best || !own.secrets.isEmpty || isCutShort {
        concealment.include(own)
      }
    }
    return concealment
  }
}

extension Concealment {
  /// An MQTT CONNECT that is being read as something else, or as nothing, still has its password.
  fileprivate mutating func hideIfConnect() {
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
