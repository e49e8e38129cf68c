import WirejigSpec

/// Writes the Swift codec for a Schema.
package enum SwiftGenerator {
  /// The name and the text of the one file that a protocol becomes.
  /// - Parameter modules: For each imported protocol whose code is in another module, that module.
  package static func file(for schema: Schema, modules: [String: String] = [:]) -> (
    name: String, text: String
  ) {
    ("\(schema.name).wire.swift", "")
  }
}
