import WirejigCore
import WirejigEngine

/// One type that some bytes may have.
package struct Guess {
  /// With no more than this, even after the cost of its fault, a type that fails is no near miss.
  static let leastEvidence = 0.0
  /// With less, a near miss casts doubt on a fit, but does not take its place.
  static let tellingEvidence = 5.0

  /// In the newest of its versions.
  package let type: MessageType
  /// The versions that read the bytes alike, oldest first.
  package internal(set) var versions: [String]
  package internal(set) var evidence: Evidence
  /// Nil if the bytes do not fit. Of a large message, only a sketch.
  let value: JSONValue?
  package let fault: DecodeError?
  /// The input, with the line end that a message of text needs, or without one that it must lack.
  let bytes: [UInt8]

  /// The evidence, as reports show it.
  package var score: Int { Int(evidence.bits.rounded()) }

  /// Hands over the value as JSON, piece by piece, with nothing masked.
  package func printValue(_ write: @escaping (String) -> Void) {
    bytes.withUnsafeBytes {
      type.interpreter?.print($0, to: ValuePrinter(hides: nil, write: write))
    }
  }

  /// It takes some of these bytes as it would take any.
  var isVague: Bool {
    [.catchAll, .undeclaredKey, .warning].contains { evidence.counts[$0] != nil }
  }

  /// Something in the bytes is as this type expects, besides their syntax.
  var hasClue: Bool {
    [.checksum, .constant, .tag, .length, .key, .value].contains { evidence.counts[$0] != nil }
  }

  package var caseName: String? { type.caseName(of: value) }
}

/// What some bytes may be, best first.
package struct Ranking {
  /// Every type that was tried.
  package let all: [Guess]

  package var fits: [Guess] { all.filter { $0.fault == nil } }

  /// What the bytes most likely are, valid or not. Nil if no type stands out.
  package var best: Guess? {
    guard let fit = fits.first else { return nil }
    // Against a fit with nothing in its favour, any near miss is the better reading.
    let isWeak = fit.isVague || fit.evidence.bits <= Guess.leastEvidence
    if isWeak, let miss = nearMisses.first, miss.type.name != fit.type.name {
      return miss.evidence.bits >= Guess.tellingEvidence ? miss : nil
    }
    return fit.evidence.bits <= Guess.leastEvidence && fit.evidence.counts[.catchAll] != nil
      ? nil : fit
  }

  /// The few that fail, but have more in their favour than any that fits.
  package var nearMisses: [Guess] {
    var names: Set<String> = []
    var bar = fits.first?.evidence.bits ?? 0
    // A type that takes any JSON owes its evidence to the syntax, so a rival may cost one fault more.
    if let fit = fits.first, fit.isVague, !fit.hasClue { bar -= 8 }
    let better = all.filter {
      $0.fault != nil && $0.hasClue && $0.evidence.bits > max(bar, Guess.leastEvidence)
    }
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
