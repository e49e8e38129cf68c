import WirejigCompiler

/// Says which of the writer's fields, cases or messages is which of the reader's.
struct Pairing {
  typealias Item = (name: String, notes: Notes)

  private(set) var readerNames: [String: String] = [:]
  private(set) var writerNames: [String: String] = [:]

  init(writer: [Item], reader: [Item]) {
    var (byName, byFormerName) = ([String: Int](), [String: [Int]]())
    for (index, read) in reader.enumerated() {
      byName[read.name] = index
      for name in read.notes.realFormerNames { byFormerName[name, default: []].append(index) }
    }
    /// - Parameter candidates: The reader's items that one with a name and former names may be.
    func pair(_ candidates: (String, [String]) -> [Int]) {
      for written in writer where readerNames[written.name] == nil {
        let free = candidates(written.name, written.notes.realFormerNames).filter {
          writerNames[reader[$0].name] == nil
        }
        if let index = free.min() { join(written.name, reader[index].name) }
      }
    }
    if !byFormerName.isEmpty || writer.contains(where: { !$0.notes.formerNames.isEmpty }) {
      // A rename that both sides have behind them must not be applied again.
      pair { name, former in former.flatMap { byFormerName[$0] ?? [] }.filter { $0 == byName[name] }
      }
      pair { name, former in
        former.compactMap { byName[$0] } + ([name] + former).flatMap { byFormerName[$0] ?? [] }
      }
    }
    for (name, _) in writer where readerNames[name] == nil && writerNames[name] == nil {
      if byName[name] != nil { join(name, name) }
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

/// The types that the two sides have in one place.
struct LayoutPair: Hashable {
  private let writer: ObjectIdentifier?
  private let reader: ObjectIdentifier?

  init(_ writer: Layout?, _ reader: Layout?) {
    (self.writer, self.reader) = (
      writer.map(ObjectIdentifier.init), reader.map(ObjectIdentifier.init)
    )
  }
}

/// Pairs the fields or cases of two types once.
final class Pairings {
  private var known: [LayoutPair: Pairing] = [:]

  subscript(writer: Layout?, reader: Layout?) -> Pairing {
    if let pairing = known[LayoutPair(writer, reader)] { return pairing }
    let pairing =
      writer?.shape.cases.isEmpty == false
      ? Pairing(writer?.shape.cases ?? [], reader?.shape.cases ?? [])
      : Pairing(writer?.shape.fields ?? [], reader?.shape.fields ?? [])
    known[LayoutPair(writer, reader)] = pairing
    return pairing
  }
}

extension Notes {
  fileprivate var realFormerNames: [String] {
    isNewMeaning ? formerNames.filter { $0 != "_" } : formerNames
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
