/// The topics that one side of a connection has given aliases.
struct TopicAliases {
  /// What an entry takes beside its topic.
  private static let overhead = 96

  private var topics: [UInt16: [UInt8]] = [:]
  /// The memory that this holds, in bytes.
  private(set) var cost = 0

  subscript(alias: UInt16) -> [UInt8]? { topics[alias] }

  /// False if that would take more than `room` further bytes. The alias then has no topic, so that
  /// its earlier one is not taken for it.
  mutating func set(_ alias: UInt16, to topic: UnsafeRawBufferPointer, room: Int) -> Bool {
    let freed = topics.removeValue(forKey: alias).map { $0.count + Self.overhead } ?? 0
    cost -= freed
    guard topic.count + Self.overhead - freed <= room else { return false }
    topics[alias] = Array(topic)
    cost += topic.count + Self.overhead
    return true
  }
}
