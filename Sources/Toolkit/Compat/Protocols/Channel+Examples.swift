import WirejigCompiler
import WirejigCore

/// Topics and paths without wildcards, of which a few stand for all that a binding matches.
extension ChannelForm {
  /// A word that no spec is likely to have.
  private static let filler = Array("any1".utf8)

  /// One for each way in which it overlaps a rival, and some that overlap as few as can be.
  func examples(among rivals: [ChannelForm]) -> [[[UInt8]]] {
    // Beyond the deepest of them, a further level changes nothing.
    let deepest = (rivals + [self]).map(\.levels.count).max() ?? 0
    var examples = depths(upTo: deepest + 1).flatMap(placements).map { $0.map(Self.fill) }
    var names = Set<String>()
    for rival in rivals where names.insert(rival.text).inserted {
      let isCrosswise = allowsPrefix && rival.allowsSuffix || allowsSuffix && rival.allowsPrefix
      for depth in depths(upTo: deepest + 1 + (isCrosswise ? levels.count : 0)) {
        for own in placements(at: depth) {
          for other in rival.placements(at: depth) {
            let shared = zip(own, other).compactMap { text(fitting: $0, and: $1) }
            if shared.count == depth { examples.append(shared) }
          }
        }
      }
    }
    var seen = Set<[[UInt8]]>()
    return examples.filter { matches($0) && seen.insert($0).inserted }
  }

  /// The deepest come before the least, which a rival is more likely to lack.
  private func depths(upTo most: Int) -> [Int] {
    guard allowsPrefix || allowsSuffix else { return [levels.count] }
    let deeper = Array(levels.count + 1...most)
    return allowsSuffix ? deeper + [levels.count] : [levels.count] + deeper
  }

  /// Its levels with wildcards around them, in each way that gives so many.
  private func placements(at depth: Int) -> [[Level]] {
    let spare = depth - levels.count
    guard spare >= 0 else { return [] }
    func wildcards(_ count: Int) -> [Level] {
      Array(repeating: .any, count: count)
    }
    return (0...spare).filter { (allowsPrefix || $0 == 0) && (allowsSuffix || $0 == spare) }
      .map { wildcards($0) + levels + wildcards(spare - $0) }
  }

  private func text(fitting own: Level, and other: Level) -> [UInt8]? {
    if let literal = own.literal { return matches(other, literal) ? literal : nil }
    if let literal = other.literal { return matches(own, literal) ? literal : nil }
    func longer(_ first: [UInt8], _ second: [UInt8]) -> [UInt8] {
      first.count < second.count ? second : first
    }
    func start(_ parts: [Part]) -> [UInt8] { parts.prefix { $0.byte != nil }.compactMap(\.byte) }
    let (first, second) = (Self.fill(own), Self.fill(other))
    let end = longer(start(own.parts.reversed()), start(other.parts.reversed())).reversed()
    let joined: [UInt8] = longer(start(own.parts), start(other.parts)) + first + second + end
    return [first, second, joined].first { matches(own, $0) && matches(other, $0) }
  }

  private static func fill(_ level: Level) -> [UInt8] {
    level.literal ?? level.parts.flatMap { part in part.byte.map { [$0] } ?? filler }
  }
}

/// One place that a message may travel in.
struct ChannelExample {
  var channel: Binding.Channel
  var levels: [[UInt8]] = []
  var mediaType: String?
  var request: RequestSearch.Request = []

  var phrase: String {
    let name = levels.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "/")
    switch channel {
    case .gatt(let uuid): return "the characteristic \(uuid)"
    case .manufacturerData(let company): return "the company \(Wording.hex(company))"
    case .serviceData(let uuid): return "the service \(uuid)"
    case .tcp(let port), .udp(let port): return "the \(channel.kind.uppercased()) port \(port)"
    case .mqtt: return "the topic \(name)"
    case .http(let route):
      let facts = request.map { subject, value in
        value.map { "\(subject) \(Wording.quote($0))" } ?? "no \(subject)"
      }
      return "\(route.method) /\(name)" + (mediaType.map { " (\($0))" } ?? "")
        + (facts.isEmpty ? "" : " with \(Wording.list(facts, "and"))")
    }
  }
}
