/// A binary message whose own bytes tell where it ends, so that it can be cut out of a stream.
public protocol SelfDelimitingMessage: BinaryMessage {
  /// No valid message of any version is larger.
  static var maximumSize: Int { get }

  /// The bytes that end a stuffed frame and can stand nowhere inside one.
  @_documentation(visibility: internal)
  static func delimiter(version: Version) -> [UInt8]

  /// The bytes that every message starts with, if other bytes hardly ever pass for a message.
  @_documentation(visibility: internal)
  static func syncWord(version: Version) -> [UInt8]
}

extension SelfDelimitingMessage {
  /// No limit.
  @inlinable public static var maximumSize: Int { .max }

  /// None.
  @_documentation(visibility: internal)
  @inlinable public static func delimiter(version: Version) -> [UInt8] { [] }

  /// None.
  @_documentation(visibility: internal)
  @inlinable public static func syncWord(version: Version) -> [UInt8] { [] }
}
