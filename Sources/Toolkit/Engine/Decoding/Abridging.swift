import WirejigCompiler
import WirejigCore

/// A value takes dozens of times the memory of its bytes. So unless the whole of it is wanted, what
/// lies far into a message shrinks to what conditions can ask of it: a map or `bytes` to its count,
/// and a list to an object that counts its elements by case.
extension Decoder {
  private static var wholeBytes: Int { 16 << 10 }

  @inline(__always)
  func keepsWhole(upTo offset: Int) -> Bool {
    offset <= Self.wholeBytes || inspection == .inside || detail == .value || detail == .spans
  }

  /// Starts on a field.
  /// - Returns: What to restore afterwards.
  @inline(__always)
  mutating func inspect(_ field: String, by inspections: [String: Inspection]) -> Inspection {
    defer {
      if inspection != .inside {
        inspection = inspections.isEmpty ? .surface : inspections[field] ?? .surface
      }
    }
    return inspection
  }

  /// Gathers the elements of a list.
  struct Elements {
    private(set) var count = 0
    private let type: ValueType
    private let areCompared: Bool
    private var kept: [JSONValue] = []
    private var isAbridged = false
    private var hasCases = false
    private var byCase: [String: Int] = [:]

    init(of type: ValueType, _ decoder: Decoder) {
      (self.type, areCompared) = (type, decoder.inspection == .elements)
    }

    mutating func append(_ element: JSONValue, isWhole: Bool) {
      count += 1
      if !isAbridged, !isWhole {
        hasCases = type.reference?.layout.shape.cases.isEmpty == false
        isAbridged = hasCases || !areCompared
      }
      guard isAbridged else { return kept.append(element) }
      guard hasCases else { return }
      for element in kept + [element] { byCase[element.caseName ?? "", default: 0] += 1 }
      kept = []
    }

    var value: JSONValue {
      guard isAbridged else { return .array(kept) }
      let counts = hasCases ? byCase : ["": count]
      return .object(JSONObject(counts.sorted(by: <).map { .init(key: $0, value: .integer($1)) }))
    }
  }
}

extension JSONValue {
  /// Of a list, whole or abridged: how many elements each case has. Others count under "".
  var countsByCase: [String: Int] {
    guard case .object(let counts) = self else {
      return Dictionary((elements ?? []).map { ($0.caseName ?? "", 1) }, uniquingKeysWith: +)
    }
    return Dictionary(
      uniqueKeysWithValues: counts.members.map {
        ($0.key, WideInteger($0.value)?.exactly(Int.self) ?? 0)
      })
  }

  var elementCount: Int { elements?.count ?? countsByCase.values.reduce(0, +) }
}
