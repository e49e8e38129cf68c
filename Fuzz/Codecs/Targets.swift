import WirejigCompiler
import WirejigEngine
import WirejigHarness

/// The targets for Core and the handwritten codec. They are linked with little else, which keeps them quick.
package let codecTargets =
  [
    TargetEntry("mqtt", "the handwritten MQTT codec, one packet", make: MQTTPacketTarget.init),
    TargetEntry("mqtt-stream", "the MQTT stream decoder", make: MQTTStreamTarget.init),
    TargetEntry("json", "the JSON scanner and writer", make: JSONTarget.init),
  ]

package func builtIn(_ name: String) throws -> Schema {
  guard let schema = SpecLibrary.builtIn().schema(named: name) else {
    throw OracleFailure("\(name) is not built in")
  }
  return schema
}

/// Short samples of a built-in type.
package func samples(_ name: String, _ type: String, version: String? = nil, under size: Int = 100)
  throws
  -> [[UInt8]]
{
  let schema = try builtIn(name)
  let mutator = MessageMutator(Interpreter(try schema.reference(type, version: version)))
  return withExtendedLifetime(schema) { mutator.seeds().filter { $0.count < size } }
}

extension Schema {
  /// A type in a version, or else in the newest.
  package func reference(_ name: String, version: String? = nil) throws -> TypeReference {
    guard let type = type(named: name) else { throw OracleFailure("\(self.name) has no \(name)") }
    return TypeReference(type, version: versions.firstIndex { $0 == version } ?? newestVersion)
  }
}
