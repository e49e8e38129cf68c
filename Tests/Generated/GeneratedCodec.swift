import WirejigCore
import WirejigGenerator
import WirejigInterpreter
import WirejigSpec
import WirejigTestSupport

/// A spec beside the module that holds its generated code.
struct GeneratedSpec: CustomStringConvertible {
  let schema: Schema
  let module: String

  var description: String { schema.name }

  static let all: [GeneratedSpec] = {
    let folder = Inputs.repository.appendingPathComponent("Tests/Generated/Specs").path
    let own = (try? SpecLibrary(paths: [folder]))?.compileAll() ?? []
    let builtIn = SpecLibrary.builtIn().compileAll().filter { $0.name != "MQTT" }
    return own.map { GeneratedSpec(schema: $0, module: "WirejigGeneratedTests") }
      + builtIn.map {
        GeneratedSpec(schema: $0, module: SwiftGenerator.library(ofBuiltIn: $0.name))
      }
  }()

  /// The types that can be decoded with nothing more than a version.
  var messages: [NamedType] {
    schema.types.filter { type in
      let hasWholeTag = type.layouts.allSatisfy { layout in
        guard case .tag(let tag)? = layout?.binaryUnion?.selection, case .bytes = tag.storage else {
          return true
        }
        return tag.integer.kind.bits % 8 == 0
      }
      return hasWholeTag && type.parameters.allSatisfy { $0.defaultValue != nil }
        && (type.format != nil || type.isMessage)
    }
  }

  /// Finds a generated type by its mangled name, so that none can be left out of the tests.
  func codec(for type: NamedType) -> (any WireMessage.Type)? {
    let parts = [module, SwiftNames.namespace(of: schema), SwiftNames(schema).ownName(type)].map {
      "\($0.count)\($0)"
    }
    return _typeByName("\(parts[0])\(parts[1])O\(parts[2])\(type.shape.cases.isEmpty ? "V" : "O")")
      as? any WireMessage.Type
  }
}
