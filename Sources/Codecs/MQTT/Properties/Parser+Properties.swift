import WirejigCore

extension MQTT.Parser {
  typealias Properties = (bytes: UnsafeRawBufferPointer, present: MQTT.PropertySet)

  /// Checks a block of properties. Before 5.0 there is none, which reads as an empty one.
  @inline(__always)
  mutating func properties(in block: MQTT.PropertyBlocks) throws(DecodeError) -> Properties {
    var present = MQTT.PropertySet()
    guard version == .v5 else { return (.noBytes, present) }
    do throws(DecodeError) {
      guard !input.isAtEnd else { throw broken(.propertyLength, found: "nothing") }
      let outer = try input.narrow(toCount: try input.variableInteger(version: .v5))
      let start = input.offset
      var index = 0
      while !input.isAtEnd {
        do { try property(in: block, present: &present) } catch { throw error.within(index: index) }
        index &+= 1
      }
      try input.widen(to: outer)
      return (input.bytes(from: start, to: input.offset), present)
    } catch {
      throw error.citing(.knownProperty, version).within("properties")
    }
  }

  /// A new rule for a PUBLISH goes into `hasPlainProperties` too.
  @inline(__always)
  private mutating func property(in block: MQTT.PropertyBlocks, present: inout MQTT.PropertySet)
    throws(DecodeError)
  {
    let start = input.offset
    // The identifier is a variable byte integer, but each known one takes a single byte.
    let id = MQTT.Property.ID(rawValue: try input.byte())
    guard let (type, blocks) = id.definition, blocks.contains(block) else {
      throw .misplaced(id, in: block, at: start)
    }
    guard present.insert(id) || id.mayRepeat(in: block) else {
      throw .repeated(id, in: block, at: start)
    }
    if let sender, id.isForbidden(from: sender, in: block) {
      throw .forbidden(id, from: sender, at: start)
    }
    let number: UInt32
    switch type {
    case .flag, .byte: number = UInt32(try input.byte())
    case .twoBytes: number = UInt32(try input.integer(UInt16.self, .big))
    case .fourBytes: number = try input.integer(UInt32.self, .big)
    case .variable: number = UInt32(truncatingIfNeeded: try input.variableInteger(version: .v5))
    case .binary:
      _ = try input.prefixedBytes()
      return
    case .pair:
      _ = (try text(), try text())
      return
    case .text:
      let wildcardRule: MQTT.Rule = block.contains(.will) ? .plainName : .plainResponseTopic
      _ = id.isResponseTopic ? try topicName(wildcardRule) : try text()
      return
    }
    guard type == .flag ? number <= 1 : number != 0 || id.mayBeZero else {
      throw .outOfRange(number, for: id, in: block, at: start &+ 1)
    }
  }
}

extension MQTT.Property.ID {
  var isResponseTopic: Bool { rawValue == 0x08 }

  /// All but Subscription Identifier, Receive Maximum, Topic Alias and Maximum Packet Size.
  var mayBeZero: Bool {
    rawValue != 0x0B && rawValue != 0x21 && rawValue != 0x23 && rawValue != 0x27
  }

  /// The standard has no "only once" sentence for a PUBLISH's format and expiry interval.
  func mayRepeat(in block: MQTT.PropertyBlocks) -> Bool {
    self == .userProperty || block.contains(.publish) && (rawValue == 0x0B || rawValue <= 0x02)
  }

  /// A client's PUBLISH has no Subscription Identifier, a server's DISCONNECT no session expiry.
  func isForbidden(from sender: MQTT.Sender, in block: MQTT.PropertyBlocks) -> Bool {
    sender == .client
      ? rawValue == 0x0B && block.contains(.publish)
      : rawValue == 0x11 && block.contains(.disconnect)
  }
}
