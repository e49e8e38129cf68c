import WirejigCore

/// The types of recent topics, which spares most messages the walk through all filters.
struct TopicCache {
  private static let longestTopic = 256

  private var slots = [(topic: [UInt8], type: MessageType?)?](repeating: nil, count: 256)

  mutating func type(of topic: UnsafeRawBufferPointer, otherwise find: () -> MessageType?)
    -> MessageType?
  {
    guard topic.count <= Self.longestTopic else { return find() }
    let slot = Int(topic.digest >> 56)
    if let known = slots[slot], known.topic.withUnsafeBytes(topic.isSame) { return known.type }
    let type = find()
    slots[slot] = (Array(topic), type)
    return type
  }
}

extension UnsafeRawBufferPointer {
  fileprivate var digest: UInt64 {
    var (hash, offset) = (UInt64(0), 0)
    while offset < count {
      hash = (hash ^ hash >> 32 ^ ByteWindow(self).paddedWord(at: offset)) &* 0x9E37_79B9_7F4A_7C15
      offset += 8
    }
    return hash
  }

  fileprivate func isSame(as other: Self) -> Bool {
    var offset = 0
    while offset < count {
      guard ByteWindow(self).paddedWord(at: offset) == ByteWindow(other).paddedWord(at: offset)
      else { return false }
      offset += 8
    }
    return count == other.count
  }
}
