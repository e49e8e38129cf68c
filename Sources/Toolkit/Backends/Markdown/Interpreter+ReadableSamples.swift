import WirejigCompiler
import WirejigCore
import WirejigEngine

/// The sampler aims at boundaries. A reader is better served by plain values.
extension Interpreter {
  private static let samplesPerCase = 4
  private static let mostSamples = 400
  private static let mostBytes = 2000
  /// Each try at a plainer value costs a whole message, so a large one gets fewer.
  private static let mostPartsToTry = 10_000

  /// A message for each case that has one. Nil stands for any case.
  func readableSamples(of cases: [String?]) -> [[UInt8]] {
    guard !cases.isEmpty else { return [] }
    var sampler = Sampler(self, seed: 0, effort: 50_000)
    var found: [JSONValue] = []
    let count = Self.samplesPerCase * max(3, reference.layout.shape.cases.count)
    for _ in 0..<min(count, max(Self.mostSamples, reference.layout.shape.cases.count)) {
      guard let (value, bytes) = sampler.next() else { break }
      if bytes.count <= Self.mostBytes, decode(bytes).warnings.isEmpty { found.append(value) }
    }
    let byCase = Dictionary(grouping: found, by: \.caseName)
    return cases.compactMap { name in
      guard let best = (name == nil ? found : byCase[name])?.min(by: { $0.oddness < $1.oddness })
      else { return nil }
      var tries = Self.mostPartsToTry / best.partCount
      return try? encode(tamed(best, named: "text", &tries) { $0 })
    }
  }

  /// The part with each odd number and string in it made plain, as far as the message stays valid.
  /// - Parameter whole: Gives the message's value with something else in place of the part.
  private func tamed(
    _ part: JSONValue, named name: String, _ tries: inout Int, in whole: (JSONValue) -> JSONValue
  )
    -> JSONValue
  {
    guard tries > 0 else { return part }
    let choices: [JSONValue]
    switch part {
    case .null, .bool: return part
    case .number(let number):
      choices = part.oddness == 0 ? [] : (number.decimal.isWhole ? [] : [2.5]) + [20, 3, 1]
    case .string(let text):
      choices = [.string(name), "2024-05-17T09:30:00.000Z"] + (text.isEmpty ? ["0102"] : [])
    case .array(var elements):
      for index in elements.indices {
        var others = elements
        elements[index] = tamed(elements[index], named: name, &tries) {
          others[index] = $0
          return whole(.array(others))
        }
      }
      return .array(elements)
    case .object(var object):
      for (index, member) in object.members.enumerated() {
        var others = object
        object.members[index].value = tamed(member.value, named: member.key, &tries) {
          others.members[index].value = $0
          return whole(.object(others))
        }
      }
      return .object(object)
    }
    return choices.first { choice in
      tries -= 1
      guard let bytes = try? encode(whole(choice)), case let again = decode(bytes) else {
        return false
      }
      return again.value == whole(choice) && again.warnings.isEmpty
    } ?? part
  }
}

extension JSONValue {
  fileprivate var partCount: Int {
    guard case .object(let object) = self else {
      return elements?.reduce(1) { $0 + $1.partCount } ?? 1
    }
    return object.members.reduce(1) { $0 + $1.value.partCount }
  }

  /// How much it shows a reader nothing, or only extremes.
  fileprivate var oddness: Int {
    switch self {
    case .null: 3
    case .bool: 0
    case .number(let number): number == 0 || number.description.utf8.count > 3 ? 1 : 0
    case .string(let text): text.utf8.count / 16
    case .array(let elements):
      elements.isEmpty ? 4 : elements.map(\.oddness).reduce(elements.count, +)
    case .object(let object):
      object.members.isEmpty
        ? 12
        : object.members.map { member in
          member.value.oddness + (member.key.utf8.allSatisfy { $0.isLetter || $0.isDigit } ? 0 : 8)
        }.reduce(0, +)
    }
  }
}
