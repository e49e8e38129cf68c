import WirejigCore

/// The requests of one rule that await their replies.
final class OpenRequests {
  final class Request {
    let fit: Fit
    /// A part is nil where the request has no value for it, and any reply will do.
    let key: [[UInt8]?]
    let limit: Int64?
    let isFromClient: Bool?
    let cost: Int
    /// Of several rules about one request, only the first counts it.
    var isCounted = true
    /// It had a reply that did not fit, which may have been for one that is not in view.
    var isDisputed = false
    fileprivate var number = 0
    fileprivate var isOpen = true

    init(_ fit: Fit, key: [[UInt8]?], limit: Int64?, isFromClient: Bool?) {
      (self.fit, self.key, self.limit, self.isFromClient) = (fit, key, limit, isFromClient)
      cost = 384 + 2 * JSONValue.object(fit.fields).cost
    }

    fileprivate var bucket: [UInt8]? { key.first ?? nil }
  }

  /// Of those that share the first part of their keys.
  static let mostAlike = 256

  /// A message from the side that replies has been seen.
  var isOtherSideInView = false
  /// Some request came before an earlier one with its key had been answered.
  private(set) var hasOverlapped = false
  var hasPaired = false
  private var buckets: [[UInt8]?: [Request]] = [:]
  /// Oldest first, with some that are no longer open.
  private var queue: ArraySlice<Request> = []
  private var (added, openCount, evicted) = (0, 0, 0)

  static func key(ofConnection connection: Int) -> [[UInt8]?] { [[0xFF] + String(connection).utf8] }

  var oldest: Request? { queue.first }
  var oldestNumber: Int { oldest?.fit.mention.moment.number ?? .max }

  /// - Returns: One that has to make room.
  func add(_ request: Request) -> Request? {
    (request.number, added, openCount) = (added, added + 1, openCount + 1)
    if buckets[request.bucket]?.contains(where: { $0.key == request.key && !$0.isDisputed }) == true
    {
      hasOverlapped = true
    }
    buckets[request.bucket, default: []].append(request)
    queue.append(request)
    guard let alike = buckets[request.bucket], alike.count > Self.mostAlike else { return nil }
    evicted += 1
    return alike[0]
  }

  /// Whether a reply that fits none may be for one that had to make room.
  func takeEvicted() -> Bool {
    defer { evicted = max(evicted - 1, 0) }
    return evicted > 0
  }

  /// Oldest first.
  /// - Parameter isExact: A request with no key will not do.
  func candidates(for key: [[UInt8]?], isExact: Bool = false) -> [Request] {
    guard openCount > 0 else { return [] }
    let near =
      if let first = key.first ?? nil {
        ((buckets[first] ?? []) + (isExact ? [] : buckets[nil] ?? [])).sorted {
          $0.number < $1.number
        }
      } else {
        Array(queue.lazy.filter(\.isOpen).prefix(Self.mostAlike))
      }
    return near.filter { zip($0.key, key).allSatisfy { $0 == nil || $1 == nil || $0 == $1 } }
  }

  func remove(_ request: Request) {
    guard request.isOpen else { return }
    (request.isOpen, openCount) = (false, openCount - 1)
    buckets[request.bucket]?.removeAll { $0 === request }
    if buckets[request.bucket]?.isEmpty == true { buckets[request.bucket] = nil }
    queue = queue.drop { !$0.isOpen }
    if queue.endIndex > 2 * openCount + 64 { queue = Array(queue.lazy.filter(\.isOpen))[...] }
  }

  func removeAll() -> [Request] {
    defer { (buckets, queue, openCount, hasPaired) = ([:], [], 0, false) }
    return queue.filter(\.isOpen)
  }
}
