import WirejigCore

extension DecodeError {
  @usableFromInline @inline(never)
  static func misplaced(_ id: MQTT.Property.ID, in block: MQTT.PropertyBlocks, at offset: Int)
    -> Self
  {
    Self(
      id.definition == nil ? .unknownValue : .forbiddenKey, at: offset,
      expected: "a property of \(block.name)", found: id.description, rule: "§2.2.2.2")
  }

  @usableFromInline @inline(never)
  static func repeated(_ id: MQTT.Property.ID, in block: MQTT.PropertyBlocks, at offset: Int)
    -> Self
  {
    Self(
      .duplicateKey, at: offset, expected: "\(id.description) at most once", found: "it again",
      rule: block.section)
  }

  @usableFromInline @inline(never)
  static func forbidden(_ id: MQTT.Property.ID, from sender: MQTT.Sender, at offset: Int) -> Self {
    let (packet, rule) =
      sender == .client
      ? ("a client's PUBLISH", "MQTT-3.3.4-6") : ("a server's DISCONNECT", "MQTT-3.14.2-2")
    return Self(
      .wrongSender, at: offset, expected: "a property of \(packet)", found: id.description,
      rule: rule)
  }

  @usableFromInline @inline(never)
  static func outOfRange(
    _ number: UInt32, for id: MQTT.Property.ID, in block: MQTT.PropertyBlocks, at offset: Int
  ) -> Self {
    Self(
      .outOfRange, at: offset,
      expected: "\(number == 0 ? "1 or more" : "0 or 1") for \(id.description)", found: "\(number)",
      rule: id == MQTT.Property.Key.topicAlias.id ? "MQTT-3.3.2-8" : block.section)
  }

  static func missingAuthenticationMethod(in block: MQTT.PropertyBlocks, at offset: Int) -> Self {
    Self(
      .missingField, at: offset, path: "properties",
      expected: "authenticationMethod \(block.contains(.auth) ? "in AUTH" : "beside its data")",
      found: "none", rule: block.section)
  }
}
