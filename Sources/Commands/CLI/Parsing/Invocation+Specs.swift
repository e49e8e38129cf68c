import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigValidator

/// The diagnostics of specs that a command cannot do without.
struct SpecFaults: Error {
  var diagnostics: [Diagnostic]
}

/// The flags that several commands share.
extension Invocation {
  /// Reads `--spec` and `--assume`.
  func catalog() throws -> Catalog {
    let library = try SpecLibrary.reading(all(.spec))
    _ = library.compileAll()
    guard library.diagnostics.isEmpty else { throw SpecFaults(diagnostics: library.diagnostics) }
    let catalog = Catalog(library)
    for assumption in all(.assume) { try catalog.assume(assumption) }
    return catalog
  }

  /// Reads `--as`, `--from` and `--param`.
  func messageType(in catalog: Catalog) throws(UsageError) -> MessageType? {
    guard let name = self[.type] else {
      guard let flag = [Flag.from, .parameter].first(where: has) else { return nil }
      throw UsageError("\(flag.name) describes the type that --as names, so it needs --as too")
    }
    return try catalog.choose(name, from: self[.from], parameters: all(.parameter))
  }

  func validationOptions(in catalog: Catalog) throws(UsageError) -> ValidationOptions {
    var options = ValidationOptions(type: try messageType(in: catalog))
    (options.bindings, options.isStream) = (all(.bind), has(.stream))
    guard !has(.stream) || has(.type) || has(.bind) else {
      throw UsageError(
        "--stream applies to --as and --bind; in a spec, mark the binding with @stream")
    }
    if let path = self[.keyLog] {
      do { options.keyLog = try KeyLog(path: path) } catch {
        throw UsageError("cannot read the key log \(path): \(error)")
      }
    }
    (options.isStrict, options.showsSecrets) = (has(.strict), has(.showSecrets))
    options.allowed = Set(all(.allow).map(ErrorCode.init))
    options.demandsBindings = options.isStrict && !options.allowed.contains(.noBinding)
    if let input = self[.input].flatMap(CaptureOptions.Input.init) { options.capture.input = input }
    options.capture.skippedBytes = try number(.skip, atLeast: 0) ?? 0
    let limits: [(Flag, WritableKeyPath<CaptureLimits, Int>)] = [
      (.maxRecord, \.recordSize), (.maxMessage, \.messageSize), (.maxBuffered, \.bufferedBytes),
      (.maxConnections, \.connections), (.maxExpansion, \.gzipExpansion),
    ]
    for (flag, limit) in limits {
      if let value = try number(flag) { options.capture.limits[keyPath: limit] = value }
    }
    return options
  }
}
