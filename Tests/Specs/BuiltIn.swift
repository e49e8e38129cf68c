import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine

/// The built-in specs, compiled once for all tests.
enum BuiltIn {
  static let schemas = SpecLibrary.builtIn().compileAll()

  /// One for each version that has `Protocol.Type`, or just for that of `Protocol.Type@version`.
  static func interpreters(_ name: String, arguments: [String: JSONValue] = [:]) throws
    -> [Interpreter]
  {
    let parts = name.split { $0 == "." || $0 == "@" }.map(String.init)
    let schema = try #require(schemas.first { $0.name == parts[0] }, "\(name)")
    let type = try #require(schema.type(named: parts[1]), "\(name)")
    let versions = type.versions.filter { parts.count < 3 || schema.versions[$0] == parts[2] }
    try #require(!versions.isEmpty, "\(name)")
    return versions.map { Interpreter(TypeReference(type, version: $0), arguments: arguments) }
  }

  static func interpreter(_ name: String, arguments: [String: JSONValue] = [:]) throws
    -> Interpreter
  {
    try #require(interpreters(name, arguments: arguments).last)
  }
}

extension Interpreter {
  /// The value of valid bytes, which must come through encoding and decoding unchanged.
  @discardableResult
  func roundTrip(_ bytes: [UInt8], sourceLocation: SourceLocation = #_sourceLocation) throws
    -> JSONValue
  {
    let decoding = decode(bytes)
    let subject = "\(reference.type.qualifiedName)@\(reference.versionName)"
    let value = try #require(
      decoding.value, "\(subject): \(decoding.errors)", sourceLocation: sourceLocation)
    #expect(try decode(encode(value)).value == value, "\(subject)", sourceLocation: sourceLocation)
    return value
  }
}

func json(_ text: String) throws -> JSONValue {
  try text.utf8.withRawBytes { bytes throws(DecodeError) in
    var input = JSONScanner(bytes)
    return try input.value()
  }
}
