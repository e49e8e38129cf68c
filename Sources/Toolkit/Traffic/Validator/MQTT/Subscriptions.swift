import WirejigCore
import WirejigMQTT

/// All that a client has asked for on one connection. A server may deliver for a while after an UNSUBSCRIBE.
struct Subscriptions {
  private static let mostBytes = 4096

  private var filters: [(filter: MQTT.TopicFilter, qos: UInt8)] = []
  /// Past the limit, nothing is checked.
  private var size = 0

  var isEmpty: Bool { filters.isEmpty }

  /// For a session that has subscriptions from before.
  mutating func giveUp() { (filters, size) = ([], .max) }

  mutating func add(_ request: MQTT.Subscribe.View) {
    for subscription in request.subscriptions where size <= Self.mostBytes {
      // Brokers share subscriptions in every version, and have more prefixes of their own.
      guard let filter = try? MQTT.TopicFilter(utf8: subscription.filter.utf8),
        filter.shareName != nil || subscription.filter.utf8.first != .ascii("$")
          || filter.description.hasPrefix("$SYS/")
      else {
        return giveUp()
      }
      guard !filters.contains(where: { $0.filter == filter && $0.qos >= subscription.qos.rawValue })
      else { continue }
      filters.append((filter, subscription.qos.rawValue))
      size += 64 + subscription.filter.utf8.count
    }
    if size > Self.mostBytes { giveUp() }
  }

  /// Brokers can be set to subscribe a client unasked, or to raise the QoS, so these are warnings.
  func check(_ publish: MQTT.Publish.View) -> ConnectionFault? {
    var isMatched = false
    for (filter, qos) in filters where filter.matches(publish.topic) {
      if qos >= publish.qos.rawValue { return nil }
      isMatched = true
    }
    guard !publish.topic.isEmpty else { return nil }
    return isMatched
      ? ConnectionFault(
        .outOfRange, "publish.qos",
        "no subscription to this topic asked for QoS \(publish.qos.rawValue)", "3.8.4-6", "3.8.4-8",
        isWarning: true)
      : ConnectionFault(
        .invalidTopic, "publish.topic", "no subscription of this session matches the topic",
        "3.3.2-3", isWarning: true)
  }
}
