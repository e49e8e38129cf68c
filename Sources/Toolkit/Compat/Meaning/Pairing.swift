import WirejigSpec

/// Says which of the writer's fields, cases or messages is which of the reader's.
struct Pairing {
  typealias Item = (name: String, notes: Notes)

  private(set) var readerNames: [String: String] = [:]
  private(set) var writerNames: [String: String] = [:]

  init(writer: [Item], reader: [Item]) {
    let formerNames = [writer, reader].map { items in
      items.map { Set($0.notes.formerNames).subtracting(["_"]) }
    }
    func pair(
      where isSame: (_ names: (String, String), _ former: (Set<String>, Set<String>)) -> Bool
    ) {
      for (written, former) in zip(writer, formerNames[0]) where readerNames[written.name] == nil {
        let match = zip(reader, formerNames[1]).first { read, other in
          writerNames[read.name] == nil && isSame((written.name, read.name), (former, other))
        }
        if let match { join(written.name, match.0.name) }
      }
    }
    if formerNames.joined().contains(where: { !$0.isEmpty }) {
      // A rename that both sides have behind them must not be applied again.
      pair { $0.0 == $0.1 && !$1.0.isDisjoint(with: $1.1) }
      pair { $1.0.contains($0.1) || $1.1.contains($0.0) || !$1.0.isDisjoint(with: $1.1) }
    }
    let free = Set(reader.map(\.name).filter { writerNames[$0] == nil })
    for (name, _) in writer where readerNames[name] == nil && free.contains(name) {
      join(name, name)
    }
  }

  init(_ writer: [ValueField], _ reader: [ValueField]) {
    self.init(
      writer: writer.map { ($0.name, $0.notes) }, reader: reader.map { ($0.name, $0.notes) })
  }

  /// What an `@open` type does not know is no case of either side.
  init(_ writer: [ValueCase], _ reader: [ValueCase]) {
    self.init(
      writer: writer.known.map { ($0.name, $0.notes) },
      reader: reader.known.map { ($0.name, $0.notes) })
  }

  private mutating func join(_ written: String, _ read: String) {
    (readerNames[written], writerNames[read]) = (read, written)
  }
}

extension [ValueCase] {
  var known: [ValueCase] { filter { $0.name != Shape.unknownKey } }
}

extension Pairing {
  enum Relation {
    case same
    case different
    /// The reader does not know the case, and keeps it as such.
    case tolerated
    /// Neither side knows the other's name.
    case unclear
  }

  /// - Parameter read: Nil, or the unknown case, if the reader kept what it does not know.
  func relation(of written: ValueCase, to read: ValueCase?) -> Relation {
    let partner = readerNames[written.name]
    guard let read, read.name != Shape.unknownKey else {
      return partner == nil ? .tolerated : .different
    }
    if partner == read.name { return .same }
    let isKnown = partner != nil || writerNames[read.name] != nil
    return isKnown || written.notes.isNewMeaning || read.notes.isNewMeaning ? .different : .unclear
  }
}
