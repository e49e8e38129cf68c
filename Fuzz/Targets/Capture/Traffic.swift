import WirejigCore
import WirejigHarness
import WirejigInterpreter

/// The frames of a short made-up capture. The messages in it are samples of the specs.
struct Traffic {
  var linkType: Int
  var frames: [[UInt8]]

  static func all() throws -> [Traffic] { try network() + bluetooth() }

  /// Short samples of a built-in type.
  static func samples(_ name: String, _ type: String, version: String? = nil) throws -> [[UInt8]] {
    let schema = try builtIn(name)
    let mutator = MessageMutator(Interpreter(try schema.reference(type, version: version)))
    return withExtendedLifetime(schema) { mutator.seeds().filter { $0.count < 100 } }
  }

  static func bytes(_ hex: String) -> [UInt8] { Hex.bytes(hex) ?? [] }
}
