/// An address and a port.
struct Socket: Hashable {
  var address: IPAddress
  var port: UInt16

  var endpoint: Endpoint { .ip(address, port: port) }

  /// Mixed down to one word, which is much cheaper to hash.
  @inline(__always)
  var digest: UInt64 {
    let mixed = (address.high &* 0x9E37_79B9_7F4A_7C15 &+ address.low) &* 0xBF58_476D_1CE4_E5B9
    return (mixed ^ mixed >> 29 ^ UInt64(port)) &* 0x94D0_49BB_1331_11EB
  }
}

/// Equal for both directions.
struct SocketPair: Hashable {
  var one: Socket
  var other: Socket

  @inline(__always)
  static func == (left: Self, right: Self) -> Bool {
    left.one == right.one && left.other == right.other
      || left.one == right.other && left.other == right.one
  }

  @inline(__always)
  func hash(into hasher: inout Hasher) { hasher.combine(one.digest &+ other.digest) }
}
