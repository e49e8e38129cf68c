import WirejigCompiler
import WirejigCore
import WirejigEngine

/// One break, or one thing that could be neither proved nor refuted.
package struct Finding {
  /// The worst first.
  package enum Kind: String, CaseIterable, Sendable {
    /// The reader accepts the message, and gets another meaning.
    case misread
    case rejected
    case review
  }

  package var change: Change
  package var kind: Kind
  package var direction: Direction
  /// `Wearable.Command`.
  package var message: String
  /// By the writer's names.
  package var path = ""
  /// In the new spec.
  package var place: SpecPlace
  /// What differs, in words.
  package var cause: String
  package var fix: String
  /// For a review it is only an example, and may be missing.
  package var witness: Witness?
  /// The reason that `@breaks` gives for it.
  package var acknowledgement: String?
  /// Whether it stands in the way of the upgrade that was asked about.
  package var blocksUpgrade = false
  /// How many packets of a capture run into it.
  package var packets: Int?

  /// The `@breaks` of all that encloses it.
  var breaks: [DeliberateBreak] = []
  /// The doubts that it stands for, among all of their message.
  var origin: (pair: MessagePair, doubts: [Doubt], all: [Doubt])?

  /// What findings in several messages have in common if one change is behind them.
  package struct Root: Hashable {
    let change: Change
    let direction: Direction
    let place: SpecPlace
    let cause: String
  }

  package var root: Root { Root(change: change, direction: direction, place: place, cause: cause) }
}

/// A message that has been replayed through both specs.
package struct Witness {
  package var bytes: [UInt8]
  package var isText: Bool
  /// The arguments that differ from the type's defaults.
  package var arguments: [String: JSONValue] = [:]
  /// Where it travels, if that is what breaks.
  package var channel: String?
  package var written: JSONValue
  /// Nil if the reader has no value for it.
  package var read: JSONValue?
  package var error: DecodeError?
  /// The first part that is not the same to both. A side has nil if it finds the part absent.
  package var difference: (path: String, written: JSONValue?, read: JSONValue?)?
  /// Set if only they differ.
  package var units: (written: String, read: String)?

  init(_ replay: Replay, _ harm: Replay.Harm?, of writer: TypeReference) {
    (bytes, isText, arguments) = (replay.bytes, Interpreter(writer).isText, replay.arguments)
    (written, read) = (replay.written, replay.read)
    switch harm {
    case .error(let error): self.error = error
    case .difference(let found):
      // Where the cases differ, their names say so, and the path ends before them.
      let isCase = found.route.last.map { $0 == .choice(found.written?.caseName ?? "") } ?? false
      (difference, units) = (
        (PartPath(found.route.dropLast(isCase ? 1 : 0)).path, found.written, found.read),
        found.units
      )
    case nil: break
    }
  }
}
