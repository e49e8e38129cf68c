import WirejigCore
import WirejigSpec

/// What becomes of the cases of enums and unions.
extension Prover {
  /// Checks that a case is read as itself, or kept as unknown by a reader that lacks it.
  /// - Parameter readName: Nil if the reader refuses it.
  /// - Returns: The site of its body, unless the reader takes it for something else.
  @discardableResult
  func checkCase(
    _ name: String, of writer: TypeReference, readAs readName: String?, of readerType: ValueType,
    _ site: Site, _ facts: Facts
  ) -> Site? {
    guard let reader = readerType.resolved.reference,
      let written = writer.layout.shape.cases.first(where: { $0.name == name })
    else { return nil }
    let (cases, pairing) = (reader.layout.shape.cases, pairing(writer, reader))
    let read =
      readName == Shape.unknownKey
      ? .unknown(at: reader.type.place) : cases.first { $0.name == readName }
    let partner = cases.first { $0.name == pairing.readerNames[name] }
    var site = site.noting(writer: .named(writer), reader: .named(reader)).entering(
      writer: .choice(name), written.notes, written.place)
    site.places.reader = reader.type.place
    if let shown = partner ?? read, shown.name != Shape.unknownKey {
      site = site.entering(reader: nil, shown.notes, shown.place)
    }
    guard let read else {
      raise(facts, caseDoubt(written, partner, nil, writer, reader, site))
      return nil
    }
    var body = site.entering(reader: .choice(read.name), read.notes, site.places.reader)
    switch site.isShared ? pairing.relation(of: written, to: read) : .tolerated {
    case .same: return body
    case .tolerated: return body.unshared
    case .unclear:
      raise(facts, renamed(body, (name, written.notes), (read.name, read.notes)))
      return body.unshared
    case .different:
      body.errorPath = site.errorPath
      raise(facts, caseDoubt(written, partner, read, writer, reader, body))
      return nil
    }
  }

  func pairing(_ writer: TypeReference, _ reader: TypeReference) -> Pairing {
    let key = [ObjectIdentifier(writer.layout), ObjectIdentifier(reader.layout)]
    let pairing = casePairings[key] ?? Pairing(writer.layout.shape.cases, reader.layout.shape.cases)
    casePairings[key] = pairing
    return pairing
  }
}
