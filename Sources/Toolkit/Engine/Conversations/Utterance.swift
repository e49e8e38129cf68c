import WirejigCompiler
import WirejigCore

/// One message, as the rules of conversations see it.
package struct Utterance {
  /// How much of its connection a capture is known to show.
  package enum View {
    /// All, from its start.
    case whole
    /// All since the capture began or last lost something.
    case gapless
    /// A message may be missing unnoticed.
    case lossy
    /// One may also come twice, or before an earlier one.
    case unordered

    var hidesLosses: Bool { self == .lossy || self == .unordered }
  }

  package let type: TypeReference
  /// Nil if it is invalid, or too large.
  package var value: JSONValue?
  package var moment: Moment
  /// Messages with the same number can be of one conversation.
  package var thread = 0
  package var view = View.whole
  package var segments: [String: String] = [:]
  /// Whether it comes from the client, where its channel has just two ends.
  package var isFromClient: Bool?
  /// For HTTP, whose responses answer what was asked on their own connection.
  package var exchange: (connection: Int, isResponse: Bool)?

  package init(type: TypeReference, value: JSONValue?, moment: Moment) {
    (self.type, self.value, self.moment) = (type, value, moment)
  }
}

/// Where and when in an input something lies.
package struct Moment: CustomStringConvertible {
  package let unit: String
  package let number: Int
  package let microseconds: Int64?
  /// Its clock shows only whole seconds.
  package let isCoarse: Bool

  package init(unit: String, number: Int, microseconds: Int64?, isCoarse: Bool = false) {
    (self.unit, self.number, self.microseconds, self.isCoarse) = (
      unit, number, microseconds, isCoarse
    )
  }

  package var description: String { "\(unit) \(number)" }

  func microseconds(since earlier: Moment) -> Int64? {
    microseconds.flatMap { now in earlier.microseconds.map { now &- $0 } }
  }

  func isSurely(over limit: Int64, after earlier: Moment) -> Bool {
    microseconds(since: earlier).map { $0 > limit + (isCoarse ? 999_999 : 0) } ?? false
  }

  func isSurely(under limit: Int64, after earlier: Moment) -> Bool {
    microseconds(since: earlier).map { $0 >= 0 && $0 < limit - (isCoarse ? 999_999 : 0) } ?? false
  }
}

/// An earlier message, for a finding to name.
struct Mention: CustomStringConvertible {
  let name: String
  let moment: Moment

  var description: String { "\(name) in \(moment)" }
}

/// A message that fits a pattern, with the values that rules read of it.
struct Fit {
  let mention: Mention
  let fields: JSONObject
}

extension MessagePattern {
  /// Its condition is not looked at.
  func fit(_ message: Utterance) -> Fit? {
    guard let value = message.value, let choice = choices.first(where: { $0.fits(message) }) else {
      return nil
    }
    var fields = JSONObject()
    for (key, steps) in choice.fields {
      let found =
        if let steps { value.part(at: steps) } else { message.segments[key].map(JSONValue.string) }
      if let found { fields.append(key, found) }
    }
    return Fit(
      mention: Mention(name: choice.name(of: message), moment: message.moment), fields: fields)
  }
}

extension MessagePattern.Choice {
  func name(of message: Utterance) -> String {
    (endsInUnion ? message.value?.part(at: steps)?.caseName : nil) ?? name
  }

  func fits(_ message: Utterance) -> Bool {
    type == message.type && message.value?.part(at: steps) != nil
  }
}

extension JSONValue {
  fileprivate func part(at steps: [String]) -> JSONValue? {
    // The case of an enum is its own value.
    let found = steps.reduce(self as JSONValue?) { $0?[$1] ?? ($0?.string == $1 ? $0 : nil) }
    return found == .null ? nil : found
  }
}
