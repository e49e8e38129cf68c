import WirejigMQTT
import WirejigSpec

extension Binding.Channel {
  /// Of two bindings that match, the one with the greater list wins.
  package var specificity: [Int] {
    switch self {
    case .mqtt(let filter):
      let levels = filter.split(separator: "/", omittingEmptySubsequences: false)
      let literals = levels.filter { $0 != "+" && $0 != "#" }.count
      return [literals, levels.last == "#" ? 0 : 1, levels.count]
    case .http(_, let path, let mediaType):
      return [
        mediaType == nil ? 0 : 1, PathPattern(path).literalCount, path.hasPrefix("/") ? 1 : 0,
      ]
    case .gatt, .manufacturerData, .serviceData: return []
    }
  }

  /// - Parameter other: A channel without wildcards.
  package func matches(_ other: Self) -> Bool {
    switch (self, other) {
    case (.mqtt(let filter), .mqtt(let topic)):
      (try? MQTT.TopicFilter(filter))?.matches(topic) ?? false
    case (.http(let method, let path, let mediaType), .http(let verb, let target, let type)):
      method == verb && (mediaType == nil || mediaType == type) && path.mayHaveLevels(of: target)
        && PathPattern(path).matches(target)
    default: self == other
    }
  }
}

extension String {
  /// A quick test that spares most patterns the full one.
  fileprivate func mayHaveLevels(of path: String) -> Bool {
    hasPrefix("...") || utf8.count { $0 == 0x2F } == path.utf8.count { $0 == 0x2F }
  }
}
