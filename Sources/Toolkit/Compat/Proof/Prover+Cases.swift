import WirejigCompiler
import WirejigCore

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
      let written = writer.layout.valueCase(named: name)
    else { return nil }
    let (pair, pairing) = (
      LayoutPair(writer.layout, reader.layout), pairings[writer.layout, reader.layout]
    )
    if site.isShared, meetings[pair] == nil { meetings[pair] = [] }
    let read =
      readName == Shape.unknownKey
      ? .unknown(at: reader.type.place) : reader.layout.valueCase(named: readName)
    let partner = reader.layout.valueCase(named: pairing.readerNames[name])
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
    case .tolerated:
      if site.isShared { meetings[pair]?.insert(name) }
      return body.unshared
    case .unclear:
      raise(facts, renamed(body, (name, written.notes), (read.name, read.notes)))
      return body.unshared
    case .different:
      body.errorPath = site.errorPath
      raise(facts, caseDoubt(written, partner, read, writer, reader, body))
      return nil
    }
  }
}
