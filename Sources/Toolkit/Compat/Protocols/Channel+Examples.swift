import WirejigCore
import WirejigSpec

/// Channels without wildcards, of which a few stand for all that a binding matches.
extension Binding.Channel {
  /// One for each way in which it overlaps another, and some that overlap as few as can be.
  func examples(among others: [Self]) -> [Self] {
    var examples: [Self] = []
    switch self {
    case .mqtt(let filter):
      let rivals = others.compactMap {
        if case .mqtt(let other) = $0 { Self.levels(other) } else { nil }
      }
      let own = Self.levels(filter)
      let stem = own.filter { $0 != "#" }
      let depths =
        own.last == "#"
        ? Array(own.count...(rivals.map(\.count).max() ?? 0) + 1) + [stem.count] : [own.count]
      for depth in depths where depth > 0 {
        let pattern = stem + Array(repeating: "+", count: depth - stem.count)
        examples += ([[]] + rivals).map { .mqtt(filter: Self.fill(pattern, from: $0)) }
      }
    case .http(let method, let path, let mediaType):
      let own = Self.levels(path.hasPrefix("...") ? String(path.dropFirst(3)) : path)
      for case .http(method, let other, let type) in [
        Self.http(method: method, path: "", mediaType: nil)
      ] + others {
        let rival = Self.levels(other.hasPrefix("...") ? String(other.dropFirst(3)) : other)
        let extras = path.hasPrefix("...") ? [0, 1, max(0, rival.count - own.count)] : [0]
        for extra in extras {
          let pattern = own.prefix(1) + Array(repeating: "{}", count: extra) + own.dropFirst()
          guard other.isEmpty || rival.count == pattern.count || other.hasPrefix("...") else {
            continue
          }
          let aligned = Array(repeating: "", count: max(0, pattern.count - rival.count)) + rival
          examples.append(
            .http(
              method: method, path: Self.fill(Array(pattern), from: aligned),
              mediaType: mediaType ?? type))
        }
      }
    default: return [self]
    }
    return examples.reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
  }

  var phrase: String {
    switch self {
    case .gatt(let uuid): "the characteristic \(uuid)"
    case .manufacturerData(let company): "the company \(Wording.hex(company))"
    case .serviceData(let uuid): "the service \(uuid)"
    case .mqtt(let topic): "the topic \(topic)"
    case .http(let method, let path, let mediaType):
      "\(method) \(path)" + (mediaType.map { " (\($0))" } ?? "")
    }
  }

  private static func levels(_ text: String) -> [String] {
    text.split(separator: "/", omittingEmptySubsequences: false).map(String.init)
  }

  /// Gives each wildcard the rival's level, or else a word that no spec is likely to have.
  private static func fill(_ pattern: [String], from rival: [String]) -> String {
    func isWild(_ level: String) -> Bool { level == "+" || level == "#" || level.hasPrefix("{") }
    return pattern.enumerated().map { index, level in
      let other =
        index < rival.count && !rival[index].isEmpty && !isWild(rival[index]) ? rival[index] : "+"
      var text = isWild(level) && (level.last == "}" || level == "+") ? other : level
      while let open = text.firstIndex(of: "{"), let close = text[open...].firstIndex(of: "}") {
        text.replaceSubrange(open...close, with: "any1")
      }
      return text == "+" ? "any1" : text
    }.joined(separator: "/")
  }
}
