import WirejigCore

/// The frames of a short made-up capture. The messages in it are samples of the specs.
struct Traffic {
  var linkType: Int
  var frames: [[UInt8]]

  static func all() throws -> [Traffic] { try network() + bluetooth() }

  static func bytes(_ hex: String) -> [UInt8] { Hex.bytes(hex) ?? [] }
}
