extension MQTT {
  /// A set of the places where properties stand: one bit per packet type, and bit 0 for the will.
  @usableFromInline
  struct PropertyBlocks {
    @usableFromInline let bits: UInt16

    @inlinable init(bits: UInt16) { self.bits = bits }
    @inlinable init(_ type: PacketType) { bits = 1 &<< UInt16(type.rawValue) }

    @inlinable static var will: Self { Self(bits: 1) }
    @inlinable static var connect: Self { Self(.connect) }
    @inlinable static var connectAck: Self { Self(.connectAck) }
    @inlinable static var publish: Self { Self(.publish) }
    @inlinable static var subscribe: Self { Self(.subscribe) }
    @inlinable static var disconnect: Self { Self(.disconnect) }
    @inlinable static var auth: Self { Self(.auth) }
    @inlinable static var all: Self { Self(bits: .max) }
    @inlinable static var acks: Self {
      Self(.publishAck) | Self(.publishReceived) | Self(.publishRelease) | Self(.publishComplete)
        | Self(.subscribeAck) | Self(.unsubscribeAck)
    }

    @inlinable
    static func | (left: Self, right: Self) -> Self { Self(bits: left.bits | right.bits) }

    @inlinable
    func contains(_ block: Self) -> Bool { bits & block.bits != 0 }

    private var type: PacketType? { PacketType(rawValue: UInt8(bits.trailingZeroBitCount)) }

    var name: String { type?.description ?? "a will" }

    /// The section of 5.0 that describes a single block's properties.
    var section: String {
      switch type {
      case nil: "§3.1.3.2"
      case .connect: "§3.1.2.11"
      case .connectAck: "§3.2.2.3"
      case .publish: "§3.3.2.3"
      case .subscribe, .subscribeAck, .unsubscribe, .unsubscribeAck:
        "§3.\(bits.trailingZeroBitCount).2.1"
      default: "§3.\(bits.trailingZeroBitCount).2.2"
      }
    }
  }

  /// The properties that a block holds. Every known number is below 64.
  @usableFromInline
  struct PropertySet {
    @usableFromInline var bits: UInt64 = 0

    @inlinable init() {}

    @inlinable
    func contains<Value>(_ key: Property.Key<Value>) -> Bool {
      bits & 1 &<< UInt64(key.id.rawValue) != 0
    }

    /// Returns whether the property is new to the set.
    @inlinable
    mutating func insert(_ id: Property.ID) -> Bool {
      let bit: UInt64 = 1 &<< UInt64(id.rawValue)
      defer { bits |= bit }
      return bits & bit == 0
    }
  }
}
