extension MQTT {
  /// How hard the two sides try to deliver a message.
  public enum QoS: UInt8, Sendable, CaseIterable {
    /// Sent once, with no answer.
    case atMostOnce = 0
    /// Sent until PUBACK answers it.
    case atLeastOnce = 1
    /// Delivered once, through PUBREC, PUBREL and PUBCOMP.
    case exactlyOnce = 2

    /// Reads the two lowest bits, which a check has shown not to be 3.
    @inlinable @inline(__always)
    init(checked bits: UInt8) {
      // A case is stored as its place in the list. Choosing one would compile to branches.
      self = unsafeBitCast(min(bits & 3, 2), to: Self.self)
    }
  }
}
