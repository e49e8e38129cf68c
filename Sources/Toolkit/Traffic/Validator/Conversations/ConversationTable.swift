import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine

/// The conversations that are under way in one input.
final class ConversationTable {
  /// That of topics and of HTTP, where the messages that belong together take several connections.
  static let sharedThread = -1

  /// Some request is open or some value remembered, so any message may matter.
  @exclusivity(unchecked) private(set) var isActive = false
  var echoes = EchoFilter()
  /// In the order in which they were first needed.
  private(set) var trackers: [ConversationTracker] = []
  private var trackersByType: [Int: [ConversationTracker]] = [:]
  /// For the connections to bound ports.
  private var views: [Int: Utterance.View] = [:]

  var cost: Int { trackers.reduce(0) { $0 + $1.cost } }

  func trackers(for type: MessageType) -> [ConversationTracker] {
    if let known = trackersByType[type.index] { return known }
    let own = type.interest.conversations.map { rules in
      if let known = trackers.first(where: {
        $0.rules.place == rules.place && $0.rules.version == rules.version
      }) {
        return known
      }
      trackers.append(ConversationTracker(rules))
      return trackers[trackers.count - 1]
    }
    trackersByType[type.index] = own
    return own
  }

  func settle() { isActive = trackers.contains { $0.cost > 0 } }

  func view(of connection: Int?) -> Utterance.View { connection.flatMap { views[$0] } ?? .lossy }

  func notePiece(
    on connection: Int, _ transport: NetworkPort.Transport, isFromStart: Bool, hasMissed: Bool
  ) {
    let known = views[connection]
    let view =
      transport == .udp
      ? .unordered : hasMissed ? .lossy : known ?? (isFromStart ? .whole : .gapless)
    guard view != known else { return }
    views[connection] = view
    if known != nil { interrupt(connection) }
  }

  /// - Parameter thread: Nil for all.
  func interrupt(_ thread: Int?) {
    if let thread, views[thread] == .whole { views[thread] = .gapless }
    for tracker in trackers { tracker.interrupt(thread: thread) }
    settle()
  }

  func forget(_ connection: Int) { if !views.isEmpty { views[connection] = nil } }
}
