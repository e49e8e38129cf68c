import WirejigCore

/// The types of recent topics, which spares most messages the walk through all filters.
struct TopicCache {
  private static let longestTopic = 256

  private var slots = [(topic: [UInt8], type: MessageType?)?](repeating: nil, count: 256)

  mutating func type(of topic: UnsafeRawBufferPointer, otherwise find: () -> MessageType?)
    -> MessageType?
  {
    guard topic.count <= Self.longestTopic else { return find() }
    let hash = topic.reduce(UInt32(0)) { ($0 &+ UInt32($1)) &* 0x9E37_79B9 }
    let slot = Int(hash >> 24)
    if let known = slots[slot], known.topic.count == topic.count,
      known.topic.withUnsafeBytes(topic.elementsEqual)
    {
      return known.type
    }
    let type = find()
    slots[slot] = (Array(topic), type)
    return type
  }
}
