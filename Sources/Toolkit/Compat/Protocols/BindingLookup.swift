import WirejigCompiler

/// The bindings that one side has in its version, arranged to find those of a channel.
struct BindingLookup {
  /// All that a binding must share with another to stand in for it, but for a topic or path.
  private struct Key: Hashable {
    let channel: String
    let operation: Binding.Operation

    init(_ channel: Binding.Channel, _ operation: Binding.Operation) {
      self.operation = operation
      self.channel =
        switch channel {
        case .mqtt: "mqtt"
        case .http(let route): "http \(route.method)"
        default: ChannelExample(channel: channel).phrase
        }
    }
  }

  private var plain: [Key: [Binding]] = [:]
  private var patterned: [Key: ChannelIndex<Binding>] = [:]

  init(_ bindings: [Binding]) {
    plain = Dictionary(grouping: bindings) { Key($0.channel, $0.operation) }
    patterned = plain.mapValues { bindings in
      var index = ChannelIndex<Binding>()
      index.add(bindings.map { ($0.channel, $0) })
      return index
    }
  }

  func rivals(of form: ChannelForm, in binding: Binding) -> [ChannelIndex<Binding>.Entry] {
    patterned[Key(binding.channel, binding.operation)]?.entries(near: form) ?? []
  }

  /// Those that match but for their conditions, best first.
  func bindings(on example: ChannelExample, _ operation: Binding.Operation) -> [Binding] {
    operation.servedBy.flatMap { operation -> [Binding] in
      let key = Key(example.channel, operation)
      guard !example.channel.forms.isEmpty else { return plain[key] ?? [] }
      return (patterned[key]?.entries(matching: example.levels) ?? []).map(\.value).filter {
        $0.channel.route?.mediaType == nil || $0.channel.route?.mediaType == example.mediaType
      }
    }
  }
}

/// Where one of the writer's bindings is the one that counts, and what the reader expects there.
struct BindingMeetings {
  private(set) var all: [(example: ChannelExample, match: Binding?)] = []
  /// The conditions have too many combinations to try them all.
  private(set) var isPartial = false

  init(of binding: Binding, writer: BindingLookup, reader: BindingLookup, search: RequestSearch) {
    var (seen, tried) = (Set<Range<Int>?>(), Set<[[Range<Int>]]>())
    for var example in Self.examples(of: binding, among: [writer, reader]) {
      let own = writer.bindings(on: example, binding.operation)
      let other = reader.bindings(on: example, binding.operation)
      let betters = Array(own.prefix { $0.place != binding.place })
      guard tried.insert([betters, other].map { $0.map(\.place.range) }).inserted else { continue }
      // Where both sides ask the same in the same order, its match is the one in its own place.
      let isAlike = own.map(\.condition) == other.map(\.condition)
      let twin = isAlike ? other.dropFirst(betters.count).first?.place.range : nil
      let wins = RequestCondition.all([binding.condition, .not(.any(betters.map(\.condition)))])
      let isWhole = search.run(over: [wins] + other.map(\.condition)) { request in
        guard twin == nil || !seen.contains(twin) else { return nil }
        let outcome = wins.outcome(for: request)
        if case .open(let subject) = outcome { return subject }
        guard outcome == .settled(true) else { return nil }
        let match = other.first { $0.condition.outcome(for: request) != .settled(false) }
        if case .open(let subject) = match?.condition.outcome(for: request) { return subject }
        example.request = request
        if seen.insert(match?.place.range).inserted { all.append((example, match)) }
        return nil
      }
      isPartial = isPartial || !isWhole
    }
  }

  private static func examples(of binding: Binding, among sides: [BindingLookup])
    -> [ChannelExample]
  {
    let channel = binding.channel
    guard !channel.forms.isEmpty else { return [ChannelExample(channel: channel)] }
    return channel.forms.flatMap { form -> [ChannelExample] in
      let rivals = sides.flatMap { $0.rivals(of: form, in: binding) }
      let named = Set(rivals.compactMap { $0.value.channel.route?.mediaType }).sorted()
      let mediaTypes: [String?] = channel.route?.mediaType.map { [$0] } ?? [nil] + named
      return form.examples(among: rivals.map(\.form)).flatMap { levels in
        mediaTypes.map { ChannelExample(channel: channel, levels: levels, mediaType: $0) }
      }
    }
  }
}

extension Binding {
  fileprivate var condition: RequestCondition { channel.route?.condition ?? .all([]) }
}
