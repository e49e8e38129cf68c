import WirejigCore

/// Counts the messages that nothing gave a type, and keeps a few of their channels as examples.
struct UnboundTally {
  enum Kind: Int, CaseIterable {
    case topic, handle, characteristic, advertised, http, port, unnamed, absent
  }

  private struct Entry {
    var count = 0
    var examples: [String] = []
    var hasMore = false

    mutating func keep(_ example: String) {
      guard !examples.contains(example) else { return }
      if examples.count < 4 { examples.append(example) } else { hasMore = true }
    }
  }

  /// Spelling out a channel takes time, so later messages are only counted.
  private static let messagesNamed = 2000

  private var entries = Kind.allCases.map { _ in Entry() }

  mutating func add(_ channel: Channel?) {
    switch channel {
    case .topic(let utf8): add(.topic, Wording.quote(String(decoding: utf8, as: UTF8.self)))
    case .http(let context):
      add(.http, context.requestLine.map(Wording.quote) ?? "an unseen request")
    case .gatt(let access):
      if let uuid = access.uuid {
        if !uuid.isPartOfGATT { add(.characteristic, uuid.shortName) }
      } else if let handle = access.handle {
        add(.handle, handle.handleName)
      } else {
        add(.unnamed, "")
      }
    case .port(let port, let sender): add(.port, "\(port):\(sender.name)")
    case nil: add(.unnamed, "")
    }
  }

  mutating func add(advertised channel: String) { add(.advertised, channel) }

  /// A message whose binding names a type that the assumed version lacks.
  mutating func add(absent type: String) { add(.absent, type) }

  mutating func add(_ other: Self) {
    for (index, entry) in other.entries.enumerated() {
      entries[index].count += entry.count
      if entry.hasMore { entries[index].hasMore = true }
      for example in entry.examples { entries[index].keep(example) }
    }
  }

  private mutating func add(_ kind: Kind, _ example: @autoclosure () -> String) {
    entries[kind.rawValue].count += 1
    if entries[kind.rawValue].count <= Self.messagesNamed { entries[kind.rawValue].keep(example()) }
  }

  /// Other people's devices fill the air, so nobody can be asked to bind all advertisements.
  func notes(advertised: Bool) -> [String] {
    zip(Kind.allCases, entries).compactMap { kind, entry in
      guard (kind == .advertised) == advertised, let first = entry.examples.first else {
        return nil
      }
      let names = Wording.list(entry.examples + (entry.hasMore ? ["others"] : []), "and")
      func unchecked(_ noun: String) -> String {
        "\(Wording.count(entry.count, noun)) went unchecked"
      }
      switch kind {
      case .topic:
        return "\(unchecked("payload")): no binding for \(names); add --bind 'TOPIC=Protocol.Type'"
      case .handle:
        return "\(unchecked("value")): GATT discovery is missing for "
          + "\(entry.examples.count == 1 ? "handle" : "handles") \(names); "
          + "add --bind '\(first)=Protocol.Type'"
      case .characteristic:
        return "\(unchecked("value")): no binding for \(names); add --bind 'UUID=Protocol.Type'"
      case .advertised:
        return
          "\(unchecked("advertised value")): no binding for \(names); add --bind '\(first)=Protocol.Type'"
      case .http:
        return "\(unchecked("HTTP message")): no binding for \(names); "
          + "add --bind 'METHOD /path=Protocol.Type'"
      case .port:
        return
          "\(unchecked("payload")): no binding for \(names); add --bind '\(first)=Protocol.Type'"
      case .absent:
        return
          "\(unchecked("message")): the assumed version has no \(names); choose another with --assume"
      case .unnamed:
        return "\(unchecked("message")): name the type with --as Protocol.Type"
      }
    }
  }
}
