import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Tries bytes as every message of every protocol within reach.
package final class Guesser {
  private let catalog: Catalog
  private let options: ValidationOptions
  /// For each message, its versions with the newest first.
  private lazy var candidates: [[MessageType]] = catalog.library.names
    .compactMap(catalog.library.schema(named:)).flatMap(\.types)
    .filter { $0.isMessage && !Arguments.areNeeded(by: $0) }
    .map { type in
      guard catalog.assumedVersions[type.schema.name] == nil else {
        return catalog.messageType(type).map { [$0] } ?? []
      }
      return type.versions.reversed().compactMap {
        catalog.messageType(type, version: $0, basis: .inferred)
      }
    }

  package init(_ catalog: Catalog, options: ValidationOptions = ValidationOptions()) {
    (self.catalog, self.options) = (catalog, options)
  }

  package func rank(_ bytes: some Collection<UInt8>) -> Ranking {
    let bytes = Array(bytes)
    let guesses = candidates.flatMap { Self.merged($0.compactMap { guess(bytes, as: $0) }) }
    // The sort is stable, so ties go to the user's specs, then to the newer version.
    return Ranking(all: guesses.sorted { $0.evidence.bits > $1.evidence.bits })
  }

  /// Checks a record again as one of its guesses, with any payload that this brings to light.
  package func check(_ record: Record, as guess: Guess, _ body: (Record) -> Void) {
    var options = options
    options.type = guess.type
    (options.capture.input, options.capture.skippedBytes) = (.raw, 0)
    withoutActuallyEscaping(body) { body in
      _ = validate(guess.bytes, options) { checked in
        var checked = checked
        (checked.place, checked.channel) = (record.place, checked.channel ?? record.channel)
        body(checked)
      }
    }
  }

  /// Whether a whole input is best taken as one message: it is binary and no capture, or it is a
  /// form or an envelope, which no reader of pasted text knows.
  package func isOneMessage(_ input: [UInt8]) -> Bool {
    if validate(input, options, { _ in })?.format == .raw { return true }
    guard let best = rank(input).all.first(where: { $0.evidence.counts[.key, default: 0] > 0 })
    else { return false }
    return [.form, .envelope].contains(best.type.reference?.type.format) && best.score > 0
  }

  /// Joins the versions of one message that read the bytes alike.
  private static func merged(_ newestFirst: [Guess]) -> [Guess] {
    newestFirst.reduce(into: []) { merged, guess in
      let twin = merged.firstIndex {
        $0.value == guess.value && $0.fault == guess.fault
          && $0.evidence.counts == guess.evidence.counts
      }
      if let twin { return merged[twin].versions.insert(contentsOf: guess.versions, at: 0) }
      // An older version has fewer cases and keys, which is too little to prefer it for.
      var guess = guess
      let lead = guess.evidence.bits - (merged.first?.evidence.bits ?? 0)
      if !merged.isEmpty, (0..<2).contains(lead) { guess.evidence.add(-lead - 0.001) }
      merged.append(guess)
    }
  }

  private func validate(
    _ bytes: [UInt8], _ options: ValidationOptions, _ body: @escaping (Record) -> Void
  ) -> CaptureSummary? {
    let relay = Relay(body)
    defer { relay.body = nil }
    return (try? Validator(catalog, options: options, into: relay))?.validate(bytes: bytes).capture
  }

  private func guess(_ bytes: [UInt8], as type: MessageType) -> Guess? {
    guard let interpreter = type.interpreter else { return nil }
    var spellings = [bytes]
    if interpreter.isText && !interpreter.isJSON {
      let line = bytes.dropLast(bytes.reversed().prefix { $0 == 0x0A || $0 == 0x0D }.count)
      spellings +=
        line.count < bytes.count ? [Array(line)] : ["\n", "\r\n", "\r"].map { bytes + $0.utf8 }
    }
    let guesses = spellings.map { spelling in
      let trace = Trace()
      let decoding = interpreter.decode(
        spelling, detail: .sketch, scrutiny: options.scrutiny, trace: trace)
      let fault = decoding.errors.first ?? (options.isStrict ? decoding.warnings.first : nil)
      var evidence = trace.evidence
      // Someone who brings a spec expects its messages.
      if catalog.library.ownNames.contains(type.protocolName) { evidence.add(4) }
      if spelling.count != bytes.count { evidence.add(-1) }
      return Guess(
        type: type, versions: type.version.map { [$0] } ?? [], evidence: evidence,
        value: fault == nil ? decoding.value : nil, fault: fault, bytes: spelling)
    }
    return guesses.first { $0.fault == nil } ?? guesses.max { $0.score < $1.score }
  }
}

private final class Relay: RecordSink {
  var body: ((Record) -> Void)?

  init(_ body: @escaping (Record) -> Void) { self.body = body }

  func receive(_ record: Record) { body?(record) }
  func note(_ text: String, at place: InputPlace) {}
}
