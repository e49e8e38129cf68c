import WirejigCompiler
import WirejigCore

/// Bytes that hold a message.
extension JSONProof {
  private static var mostSearches: Int { 20 }

  /// It is proved as a message of its own, so what rules say of it is left unused.
  func compareEmbedded(
    _ writer: TypeReference, _ reader: TypeReference, _ site: Site, _ facts: Facts
  ) {
    guard prover.step(weight: 100) else { return }
    var root = site
    (root.route, root.readerRoute, root.errorPath, root.ancestors) = ([], [], "", [])
    let inner = Prover(exchange, prover.pairings)
    inner.prove(writer, reader, at: root)
    let search = WitnessSearch(
      pair: MessagePair(writer: writer, reader: reader), doubts: inner.doubts)
    for (index, doubt) in inner.doubts.enumerated() {
      guard var moved = doubt.moved(from: root, to: site) else { continue }
      // What the inner proof knows of a witness does not carry over, but a value that it finds does.
      if index < Self.mostSearches, case .found(let replay, _) = search.run(for: doubt),
        let value = doubt.site.route.value(in: replay.written)
      {
        moved.hints.insert(value, at: 0)
      }
      prover.raise(facts, moved)
    }
  }
}

extension BytesSpelling {
  /// Hex is read in either letter case.
  func isRead(as other: Self) -> Bool {
    self == other || [self, other].allSatisfy { $0 == .hex || $0 == .upperCaseHex }
  }
}
