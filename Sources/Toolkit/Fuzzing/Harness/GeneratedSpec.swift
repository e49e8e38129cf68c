import WirejigCompiler
import WirejigCore
import WirejigLean
import WirejigSwiftBackend

/// A spec beside the module that holds its generated code.
package struct GeneratedSpec: Sendable, CustomStringConvertible {
  package let schema: Schema
  package let module: String

  package init(_ schema: Schema, module: String) { (self.schema, self.module) = (schema, module) }

  /// A built-in spec, with the library that is generated from it.
  package init(builtIn schema: Schema) {
    self.init(schema, module: SwiftGenerator.library(ofBuiltIn: schema.name))
  }

  package var description: String { schema.name }

  /// Finds a generated type by its name, so that none can be left out.
  package func codec(for type: NamedType) throws -> any WireMessage.Type {
    try WirejigLean.codec(named: mangledName(of: type))
  }

  func mangledName(of type: NamedType) -> String {
    let parts = [module, SwiftNames.namespace(of: schema), SwiftNames(schema).ownName(type)].map {
      "\($0.count)\($0)"
    }
    return "\(parts[0])\(parts[1])O\(parts[2])\(type.shape.cases.isEmpty ? "V" : "O")"
  }
}

extension Schema {
  /// The types that generated code can decode with nothing more than a version.
  package var standaloneTypes: [NamedType] {
    types.filter { $0.canBeWholeMessage && $0.parameters.allSatisfy { $0.defaultValue != nil } }
  }
}

extension TypeReference {
  package var label: String { "\(type.qualifiedName)@\(versionName)" }

  /// The messages of the spec's own tests.
  package var testBytes: [[UInt8]] {
    type.schema.tests.filter { $0.type === type && $0.versions.contains(version) }.map(\.bytes)
  }
}
