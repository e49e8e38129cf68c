/// What a connection keeps of its requests until their responses come, within the limit on
/// buffered bytes. A request that finds no room keeps only its place in the order.
final class UnansweredRequests {
  private struct Request {
    var method: String?
    var target: String?
    var mediaType: String?
    var traits = RequestTraits()

    var cost: Int {
      let texts = [method, target, mediaType].reduce(0) { $0 + ($1?.utf8.count ?? 0) }
      return texts + 32 * traits.passedTests.count
    }
  }

  private static let most = 1024
  private static let longestText = 8192

  private let sink: EventSink
  private var requests: [Request] = []

  init(sink: EventSink) { self.sink = sink }

  deinit { removeAll() }

  var isEmpty: Bool { requests.isEmpty }

  func append(_ request: HTTPContext) {
    func cut(_ text: String) -> String { Text(text.utf8.prefix(Self.longestText)).string }
    if requests.count == Self.most { removeFirst() }
    keep(
      Request(
        method: request.method, target: request.target.map(cut),
        mediaType: request.mediaType.map(cut), traits: request.traits))
  }

  /// Requests are answered in order, so one whose body ends now is the last, if it is still here.
  func completeLast(with traits: RequestTraits) {
    guard var request = requests.popLast() else { return }
    sink.release(request.cost)
    request.traits = traits
    keep(request)
  }

  func describeFirst(in response: inout HTTPContext) {
    guard let request = requests.first else { return }
    (response.method, response.target) = (request.method, request.target)
    (response.answeredMediaType, response.traits) = (request.mediaType, request.traits)
  }

  func removeFirst() { sink.release(requests.removeFirst().cost) }

  func removeAll() {
    for request in requests { sink.release(request.cost) }
    requests = []
  }

  private func keep(_ request: Request) {
    requests.append(sink.reserve(request.cost) ? request : Request())
  }
}
