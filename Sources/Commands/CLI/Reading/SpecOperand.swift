import WirejigArchive
import WirejigCompat
import WirejigCompiler
import WirejigFiles
import WirejigValidator

/// `Protocol[@version]` or `FILE.wire[@version]`.
struct SpecOperand {
  let name: String
  let library: SpecLibrary
  let schema: Schema
  /// Nil if none was named.
  let version: Int?

  /// - Parameter catalog: Where protocols come from.
  init(_ text: String, in catalog: Catalog) throws {
    let at =
      Disk.exists(text)
      ? nil
      : text.lastIndex(of: "@").flatMap {
        text[$0...].contains("/") || text.hasSuffix(".wire") ? nil : $0
      }
    name = String(text[..<(at ?? text.endIndex)])
    let isFolder = Folder.files(in: name) != nil
    if name == "-" || name.hasSuffix(".wire") || name.contains("/")
      || Disk.exists(name) && !isFolder && !catalog.library.names.contains(name)
    {
      guard !isFolder else {
        throw UsageError("\(name) is a folder; name one spec, or compare the folder with --against")
      }
      library = try SpecLibrary.reading([name])
      guard let compiled = library.compileAll().first, library.diagnostics.isEmpty else {
        throw SpecFaults(diagnostics: library.diagnostics)
      }
      schema = compiled
    } else {
      if let dot = name.firstIndex(of: "."), catalog.library.names.contains(String(name[..<dot])) {
        throw UsageError(
          "compat compares whole protocols; write \(name[..<dot])\(text.dropFirst(name.count))")
      }
      (library, schema) = (catalog.library, try catalog.schema(named: name))
    }
    version = try at.map { [schema] in try schema.version(named: String(text[$0...].dropFirst())) }
  }

  /// It goes by its version if that tells it from the other side, and else by its file.
  func side(beside other: SpecOperand, role: String, version chosen: Int? = nil) -> Side {
    let index = chosen ?? version ?? schema.newestVersion
    guard schema !== other.schema, name != other.name else { return Side(schema, version: index) }
    let isTelling =
      name.fileName != other.name.fileName && name != "-" && !name.hasPrefix("/dev/")
    return Side(
      schema, version: index,
      label: (isTelling ? name.fileName : role)
        + (schema.versions.count > 1 ? "@\(schema.versions[index])" : ""))
  }

  /// Two copies that are compared by their newest versions may also differ in an older one.
  func changedOlderVersions(in new: SpecOperand, requirement: Compatibility.Requirement)
    -> [Compatibility]
  {
    guard version == nil, new.version == nil, schema !== new.schema else { return [] }
    return Compatibility.olderVersions(of: schema, and: new.schema, requirement: requirement) {
      $0 === schema
        ? side(beside: new, role: "OLD", version: $1)
        : new.side(beside: self, role: "NEW", version: $1)
    }
  }

  var assumption: String? {
    version == nil && schema.versions.count > 1
      ? "\(name) was taken as \(schema.versions[schema.newestVersion]), the newest version" : nil
  }
}
