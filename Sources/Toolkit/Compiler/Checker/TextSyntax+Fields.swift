import WirejigCore

extension TextSyntax {
  /// The syntax of a struct with these fields, or of a union whose cases have them.
  init(_ format: Format?, _ fields: [JSONField], at place: SpecPlace) throws {
    var seen: Set<String> = []
    switch format {
    case .form:
      let lists = fields.filter { if case .list = $0.type { true } else { false } }
      self = .form(lists: lists.flatMap(\.keys).filter { seen.insert($0).inserted })
    case .envelope:
      let parts = [EnvelopeSyntax.firstLineKey, EnvelopeSyntax.bodyKey]
      let headers = fields.flatMap(\.keys).filter {
        !parts.contains($0) && seen.insert($0).inserted
      }
      guard fields.contains(where: { $0.key == parts[0] && $0.isAlwaysWritten }),
        headers.allSatisfy({ !$0.isEmpty && $0.utf8.allSatisfy(EnvelopeSyntax.isNameCharacter) })
      else {
        throw Diagnostic(
          .badType, at: place,
          "an envelope has a first line, and headers whose names have no spaces or colons",
          suggestion: "mark one required field @firstLine, and check each @key")
      }
      self = .envelope(headers: headers)
    case .cbor: self = .cbor
    default: self = .json
    }
  }
}
