import WirejigCore

extension MQTT {
  /// The byte of a CONNECT that tells which fields follow.
  struct ConnectFlags: OptionSet {
    let rawValue: UInt8

    static var reserved: Self { Self(rawValue: 0x01) }
    static var cleanStart: Self { Self(rawValue: 0x02) }
    static var will: Self { Self(rawValue: 0x04) }
    static var willRetain: Self { Self(rawValue: 0x20) }
    static var password: Self { Self(rawValue: 0x40) }
    static var userName: Self { Self(rawValue: 0x80) }

    var willQoS: UInt8 { rawValue >> 3 & 3 }
  }
}

extension MQTT.ConnectFlags {
  init(parsing body: inout MQTT.Parser) throws(DecodeError) {
    let start = body.input.offset
    self.init(rawValue: try body.byte("flags"))
    // 3.1 asks nothing of the bits that it does not use.
    let isStrict = body.version != .v3_1
    if contains(.reserved) && isStrict {
      throw body.broken(.connectReserved, "flags", found: "1", at: start)
    }
    if willQoS != 0 && !contains(.will) && isStrict {
      throw body.broken(.idleWillQoS, "flags", found: "a higher one", at: start)
    }
    if willQoS == 3 { throw body.broken(.willQoS, "will.qos", found: "3", at: start) }
    if contains(.willRetain) && !contains(.will) && isStrict {
      throw body.broken(.idleWillRetain, "flags", found: "it set", at: start)
    }
    if contains(.password) && !contains(.userName) && body.version != .v5 {
      throw body.broken(.passwordNeedsUserName, "password", found: "a password alone", at: start)
    }
  }
}
