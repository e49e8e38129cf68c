import WirejigCore
import WirejigInterpreter

/// One type that some bytes may have.
package struct Guess {
  /// With no more than this, even after the cost of its fault, a type that fails is no near miss.
  static let leastEvidence = 0.0

  /// In the newest of its versions.
  package let type: MessageType
  /// The versions that read the bytes alike, oldest first.
  package internal(set) var versions: [String]
  package internal(set) var evidence: Evidence
  /// Nil if the bytes do not fit.
  package let value: JSONValue?
  package let fault: DecodeError?
  /// The input, with the line end that a message of text needs, or without one that it must lack.
  let bytes: [UInt8]

  /// The evidence, as reports show it.
  package var score: Int { Int(evidence.bits.rounded()) }

  package var caseName: String? { type.caseName(of: value) }
}

/// What some bytes may be, best first.
package struct Ranking {
  /// Every type that was tried.
  package let all: [Guess]

  package var fits: [Guess] { all.filter { $0.fault == nil } }

  /// The few that fail, but have more evidence than any that fits.
  package var nearMisses: [Guess] {
    var names: Set<String> = []
    let better = all.prefix { $0.fault != nil }.filter { $0.evidence.bits > Guess.leastEvidence }
    return Array(better.filter { names.insert($0.type.name).inserted }.prefix(3))
  }
}

extension MessageType {
  /// The case of a value, if the type is a union and no secret as a whole.
  func caseName(of value: JSONValue?) -> String? {
    guard let root = reference?.type, !root.notes.isSecret, case .union = root.shape else {
      return nil
    }
    return value?.caseName
  }
}
