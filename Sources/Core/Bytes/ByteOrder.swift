/// The order of an integer's bytes on the wire.
public enum ByteOrder: Sendable {
  case little
  case big
}
