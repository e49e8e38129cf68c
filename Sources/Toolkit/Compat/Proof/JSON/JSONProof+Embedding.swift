import WirejigCompiler
import WirejigCore

/// Bytes that hold a message.
extension JSONProof {
  /// It is proved as a message of its own, so what rules say of it is left unused.
  func compareEmbedded(
    _ writer: TypeReference, _ reader: TypeReference, _ site: Site, _ facts: Facts
  ) {
    guard prover.step(weight: 100) else { return }
    var root = site
    (root.route, root.readerRoute, root.errorPath, root.ancestors) = ([], [], "", [])
    let inner = Prover(exchange, prover.pairings)
    inner.prove(writer, reader, at: root)
    for doubt in inner.doubts {
      if let moved = doubt.moved(from: root, to: site) { prover.raise(facts, moved) }
    }
  }
}

extension BytesSpelling {
  /// Hex is read in either letter case.
  func isRead(as other: Self) -> Bool {
    self == other || [self, other].allSatisfy { $0 == .hex || $0 == .upperCaseHex }
  }
}
