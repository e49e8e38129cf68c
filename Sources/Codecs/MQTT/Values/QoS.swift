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
      self = bits & 3 == 0 ? .atMostOnce : bits & 3 == 1 ? .atLeastOnce : .exactlyOnce
    }
  }
}
