import Testing
import WirejigMQTT

struct TopicFilterTests {
  @Test(arguments: [
    ("sport/tennis/#", "sport/tennis/player1/ranking", true), ("sport/#", "sport", true),
    ("sport/#", "sports", false), ("sport/+", "sport", false), ("sport/+", "sport/", true),
    ("+/+", "/finance", true), ("/+", "/finance", true), ("+", "/finance", false),
    ("#", "$SYS/a", false), ("+/monitor", "$SYS/monitor", false), ("$SYS/#", "$SYS/a", true),
    ("Sport", "sport", false), ("#", "", false), ("\u{E9}", "e\u{301}", false),
    ("+/\u{301}", "e/\u{301}", true), ("$share/group/a/+", "a/b", true),
    ("$share/group/#", "$SYS/a", false),
  ])
  func matchingFollowsTheStandard(filter: String, topic: String, matches: Bool) throws {
    let filter = try MQTT.TopicFilter(filter)
    #expect(filter.matches(topic) == matches)
    #expect(filter.matches(utf8: Array(topic.utf8)) == matches)
  }

  /// Every string of one to five of these characters.
  private func strings(of alphabet: String) -> [String] {
    var layers = [[""]]
    for index in 0..<5 {
      layers.append(layers[index].flatMap { text in alphabet.map { text + [$0] } })
    }
    return Array(layers.dropFirst().joined())
  }

  @Test func everyShortFilterAgreesWithAComparisonOfLevels() {
    func levels(_ text: String) -> [Substring] {
      text.split(separator: "/", omittingEmptySubsequences: false)
    }
    let topics = strings(of: "ab/").map { ($0, levels($0)) }
    for text in strings(of: "a/+#") {
      let wanted = levels(text)
      let isOpen = wanted.last == "#"
      let fixed = wanted.dropLast(isOpen ? 1 : 0)
      let filter = try? MQTT.TopicFilter(text)
      #expect((filter != nil) == fixed.allSatisfy { $0 == "+" || $0.allSatisfy { $0 == "a" } })
      guard let filter else { continue }
      let wrong = topics.filter { topic, found in
        let fits = isOpen ? found.count >= fixed.count : found.count == fixed.count
        return filter.matches(topic)
          != (fits && zip(fixed, found).allSatisfy { $0 == "+" || $0 == $1 })
      }
      #expect(wrong.isEmpty, "\(text)")
    }
  }

  @Test(arguments: [
    ("", "MQTT-4.7.3-1", 0), ("a/#/b", "MQTT-4.7.1-1", 2), ("a/b+", "MQTT-4.7.1-2", 3),
    ("a\0", "MQTT-1.5.4-2", 1), ("$share//a", "MQTT-4.8.2-1", 7), ("$share/+/a", "MQTT-4.8.2-2", 7),
    ("$share/g", "MQTT-4.8.2-2", 8), ("$share/g/", "MQTT-4.8.2-2", 8),
  ])
  func aBadFilterIsRefusedWithItsRule(text: String, rule: String, offset: Int) {
    let error = #expect(throws: DecodeError.self) { try MQTT.TopicFilter(text) }
    #expect(error?.rule == rule)
    #expect(error?.offset == offset)
  }

  @Test func onlyVersion5HasSharedSubscriptions() throws {
    #expect(try MQTT.TopicFilter("$share/g/a").shareName == "g")
    let plain = try MQTT.TopicFilter("$share/g/a", version: .v3_1_1)
    #expect(plain.shareName == nil && plain.matches("$share/g/a") && !plain.matches("a"))
  }
}
