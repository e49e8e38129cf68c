/// Delivers advertising data, and joins the parts of extended and periodic advertisements.
final class Advertisements {
  /// What the parts of one advertisement have in common, beside their advertiser.
  enum Key: Equatable {
    /// In a report, the set and the kind of PDU; on the air, the set and the data's number.
    case set(Int)
    /// A sync handle, or an access address.
    case train(LinkTable.Key)
    case response(slot: Int)
  }

  struct Part {
    enum Status {
      case complete, continued, truncated
    }

    var data: Bytes
    var status = Status.complete
    /// Nil for a legacy advertisement, which is always whole.
    var key: Key?
    var source: Endpoint?
    var isScanResponse = false
  }

  /// A frame may hold parts of several advertisements. If none of them is delivered, it is counted
  /// when the last lets go of it.
  final class Frame {
    let place: InputPlace
    private let sink: EventSink
    fileprivate var reason = UncheckedFrame.emptyAdvertisement
    fileprivate var isUsed = false

    init(at place: InputPlace, sink: EventSink) { (self.place, self.sink) = (place, sink) }

    deinit { if !isUsed { sink.passOver(frame: reason) } }
  }

  private struct Chain {
    var key: Key?
    var source: Endpoint?
    var bytes: [UInt8] = []
    /// Those that added bytes.
    var frames: [Frame] = []
  }

  private static let mostChains = 64
  /// The Core Specification allows 1650 bytes.
  private static let largestSize = 4096

  private let sink: EventSink
  private var chains: [Chain] = []

  init(sink: EventSink) { self.sink = sink }

  func add(_ part: Part, in frame: Frame) {
    let index = chains.firstIndex { $0.key == part.key && $0.source == part.source }
    var chain = index.map { chains.remove(at: $0) } ?? Chain(key: part.key, source: part.source)
    if !part.data.isEmpty {
      chain.bytes += part.data
      chain.frames.append(frame)
    }
    switch part.status {
    case .complete where chain.bytes.isEmpty: break
    case .complete:
      for used in chain.frames + [frame] { used.isUsed = true }
      let route = Route(connection: 0, side: .second, source: part.source)
      chain.bytes.withUnsafeBytes {
        sink.deliver(
          $0, as: .advertising(isScanResponse: part.isScanResponse), at: frame.place, on: route)
      }
    case .continued where chain.bytes.count <= Self.largestSize:
      if chains.count == Self.mostChains { drop(chains.removeFirst()) }
      chains.append(chain)
    default:
      // A periodic report with no data may only say that nothing was heard.
      if !chain.bytes.isEmpty { chain.frames.append(frame) }
      drop(chain)
    }
  }

  /// The advertisers of the unfinished advertisements with this key, oldest first.
  func sources(awaiting key: Key) -> [Endpoint?] { chains.filter { $0.key == key }.map(\.source) }

  /// Gives up an unfinished advertisement, as its next part will not come.
  func abandon(_ key: Key, from source: Endpoint?) {
    guard let index = chains.firstIndex(where: { $0.key == key && $0.source == source }) else {
      return
    }
    drop(chains.remove(at: index))
  }

  func lose(_ frame: Frame, to cause: CaptureNotice.Cause) {
    frame.reason = .incomplete
    let text = "an advertisement is incomplete, because \(cause.phrase)"
    sink.lose(cause, in: .advertising, text, at: frame.place)
  }

  func finish() {
    for chain in chains { drop(chain) }
    chains = []
  }

  private func drop(_ chain: Chain) {
    for frame in chain.frames { frame.reason = .incomplete }
    if let last = chain.frames.last { lose(last, to: .gap) }
  }
}
