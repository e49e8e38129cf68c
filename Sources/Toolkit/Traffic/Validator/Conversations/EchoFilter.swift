import WirejigCapture

/// A capture at a broker shows a message once as it is published, and again for each subscriber.
struct EchoFilter {
  private struct Entry {
    /// How often each direction of each connection has carried it.
    var counts: [Int: Int] = [:]
    var most = 0
    var seconds: Int64
    /// Its publisher is in view, so a delivery is an echo however late it comes.
    var isPublished = false
  }

  private static let (mostEntries, mostWays, lifetimeSeconds): (Int, Int, Int64) = (8192, 1024, 3)

  /// By a hash of topic and payload. When the first is full it becomes the second.
  private var recent: [Int: Entry] = [:]
  private var older: [Int: Entry] = [:]
  private var ways = 0

  /// - Parameter header: The first byte of a PUBLISH.
  mutating func isNews(
    _ payload: UnsafeRawBufferPointer, on topic: UnsafeRawBufferPointer, header: UInt8,
    _ route: Route, at place: InputPlace
  ) -> Bool {
    // What a broker has retained was sent at some other time.
    guard header & 0x01 == 0 || route.sender != .server else { return false }
    var hasher = Hasher()
    for bytes in [topic, payload] {
      hasher.combine(bytes.count)
      hasher.combine(bytes: bytes)
    }
    let (hash, now) = (hasher.finalize(), place.time?.seconds ?? 0)
    if ways >= Self.mostEntries { (older, recent, ways) = (recent, [:], 0) }
    var entry =
      recent.removeValue(forKey: hash) ?? older.removeValue(forKey: hash) ?? Entry(seconds: now)
    defer { recent[hash] = entry }
    guard header & 0x08 == 0 || entry.most == 0 else { return false }
    if entry.isPublished, route.sender == .server { return false }
    if now - entry.seconds > Self.lifetimeSeconds || entry.counts.count > Self.mostWays {
      entry = Entry(seconds: now)
    }
    if route.sender == .client { entry.isPublished = true }
    let way = 2 * route.connection + (route.side == .first ? 0 : 1)
    if entry.counts[way] == nil { ways += 1 }
    // Whatever a client publishes is new.
    let count = route.sender == .client ? entry.most + 1 : entry.counts[way, default: 0] + 1
    entry.counts[way] = count
    guard count > entry.most else { return false }
    (entry.most, entry.seconds) = (count, now)
    return true
  }
}
