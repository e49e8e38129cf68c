import WirejigCompiler
import WirejigHarness

extension Schema {
  /// The same spec, in which each message that needs arguments also stands in a struct that reads
  /// them first: `Frame(size: u8)` in `FrameWithArguments`. So a fuzzer varies the arguments too.
  /// - Returns: With it, the messages for which that cannot be done.
  package func readingArguments() -> (schema: Schema, leftOut: [String]) {
    let standalone = standaloneTypes
    var (schema, leftOut) = (self, [String]())
    for type in types where type.isMessage && !standalone.contains(where: { $0 === type }) {
      let text = schema.place.file.utf8 + "\n\(wrapper(of: type))\n".utf8
      let files = [SourceFile(path: place.file.path, bytes: text)] + everyImport.map(\.place.file)
      if let extended = SpecLibrary(files).schema(named: name) {
        schema = extended
      } else {
        leftOut.append(type.qualifiedName)
      }
    }
    return (schema, leftOut)
  }

  private func wrapper(of type: NamedType) -> String {
    let fields = type.parameters.map { parameter in
      var (spelling, bits) = ("bool", 8)
      if case .integer(let range) = parameter.type, let kind = IntegerKind(holding: range) {
        spelling = "\(kind) @range(\(range.lowerBound)...\(range.upperBound))"
      } else if let other = parameter.type.reference {
        spelling = other.type.schema === self ? other.type.name : other.type.qualifiedName
        bits = other.layout.enumeration?.integer?.bits ?? 8
      }
      let field = "\(parameter.name): \(spelling)"
      return bits < 8 ? "bits u8 @lsbFirst { \(field), _: u\(8 - bits) }" : field
    }
    let (first, end) = (type.versions.first ?? 0, (type.versions.last ?? 0) + 1)
    let span =
      (first > 0 ? " @since(\(versions[first]))" : "")
      + (end < versions.count ? " @removed(\(versions[end]))" : "")
    return """
      binary struct \(type.name)WithArguments @bigEndian\(span) {
        \(fields.joined(separator: "\n  "))
        wrappedMessage: \(type.name)(\(type.parameters.map(\.name).joined(separator: ", ")))
      }
      """
  }
}
