extension MQTT {
  /// How hard the two sides try to deliver a message.
  public enum QoS: UInt8, Sendable, CaseIterable {
    case atMostOnce = 0
    case atLeastOnce = 1
    case exactlyOnce = 2

    /// Reads the two lowest bits, which a check has shown not to be 3.
    @inlinable @inline(__always)
    init(checked bits: UInt8) {
      self = bits & 3 == 0 ? .atMostOnce : bits & 3 == 1 ? .atLeastOnce : .exactlyOnce
    }
  }
}
