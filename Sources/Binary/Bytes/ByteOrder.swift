/// The order of an integer's bytes on the wire.
public enum ByteOrder: Sendable {
  /// The lowest byte first.
  case little
  /// The highest byte first.
  case big
}
