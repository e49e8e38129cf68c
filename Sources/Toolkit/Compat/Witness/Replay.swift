import WirejigCompiler
import WirejigCore
import WirejigEngine

/// A message of the writer, and the type that the reader takes it for.
struct MessagePair {
  let writer: TypeReference
  let reader: TypeReference
  let pairings = Pairings()
}

/// What both interpreters make of the same bytes.
struct Replay {
  /// Something that goes wrong.
  enum Harm {
    case error(DecodeError)
    case difference(Meaning.Difference)
  }

  let bytes: [UInt8]
  let arguments: [String: JSONValue]
  let written: JSONValue
  /// Nil if the reader refuses it.
  let read: JSONValue?
  let harms: [Harm]

  /// Nil unless the writer's own spec accepts the bytes.
  init?(_ bytes: [UInt8], _ pair: MessagePair, arguments: [String: JSONValue] = [:]) {
    guard let written = Interpreter(pair.writer, arguments: arguments).decode(bytes).value else {
      return nil
    }
    let decoding = Interpreter(pair.reader, arguments: arguments).decode(bytes)
    (self.bytes, self.arguments, self.written, read) = (bytes, arguments, written, decoding.value)
    let differences = read.map {
      Meaning(
        written: .init(written, .named(pair.writer)), read: .init($0, .named(pair.reader)),
        pair.pairings
      )
      .differences
    }
    harms = differences?.map(Harm.difference) ?? decoding.errors.map(Harm.error)
  }

  /// The harm that a doubt foresaw.
  /// - Parameter others: The doubts that may have caused it instead.
  func harm(of doubt: Doubt, among others: [Doubt]) -> Harm? {
    guard doubt.site.route.isTaken(by: written) else { return nil }
    switch doubt.evidence {
    case .none: return nil
    case .replacement(let route):
      guard let own = doubt.site.route.value(in: written), let other = read.flatMap(route.value)
      else { return nil }
      return .difference(Meaning.Difference(route: doubt.site.route, written: own, read: other))
    case .absence(let route):
      guard let own = doubt.site.route.value(in: written), let read, route.value(in: read) != own
      else { return nil }
      return .difference(
        Meaning.Difference(route: doubt.site.route, written: own, read: route.value(in: read)))
    case .anywhere:
      let exact = others.filter {
        !harms.isEmpty && $0.evidence != .anywhere && $0.spelling == doubt.spelling
          && $0.site.route.isTaken(by: written)
      }
      let unexplained = harms.filter { harm in !exact.contains { $0.foresees(harm) } }
      return unexplained.first(where: doubt.foresees) ?? unexplained.first
    default: return harms.first(where: doubt.foresees)
    }
  }
}

extension Doubt {
  fileprivate func foresees(_ harm: Replay.Harm) -> Bool {
    switch (harm, evidence) {
    case (_, .none), (_, .replacement), (_, .absence), (.difference, .error): return false
    case (.error(let error), .error(let codes, let text)):
      return codes.contains(error.code) && error.expected.contains(text)
    case (.error(let error), _):
      let isOfOwnKind = error.code != .brokenRule && error.code != .tooLarge
      return isOfOwnKind && error.path.utf8.fits(site.errorPath + (evidence == .here ? "" : "*"))
    case (.difference(let difference), _):
      guard evidence == .anywhere || (difference.units != nil) == (change == .unitChanged) else {
        return false
      }
      return difference.route.isInLine(with: site.route)
    }
  }
}

extension String.UTF8View {
  /// In the pattern, `*` is any text.
  fileprivate func fits(_ pattern: String) -> Bool {
    var reached = [true] + map { _ in false }
    for symbol in pattern.utf8 {
      if symbol == .ascii("*") {
        for index in reached.indices.dropFirst() where reached[index - 1] { reached[index] = true }
      } else {
        reached = [false] + zip(reached, self).map { $0 && $1 == symbol }
      }
    }
    return reached[count]
  }
}

extension PartPath {
  /// The first value on this route.
  func value(in value: JSONValue) -> JSONValue? {
    let rest = PartPath(dropFirst())
    switch first {
    case nil: return value
    case .field(let name): return value[name].flatMap(rest.value)
    case .choice(let name): return value == .string(name) ? value : value[name].flatMap(rest.value)
    case .element: return value.children.lazy.compactMap(rest.value).first
    }
  }
}
