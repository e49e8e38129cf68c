import WirejigCompiler
import WirejigCore

/// Gathers the elements of a list.
///
/// A value takes dozens of times the memory of its bytes. So unless the whole of it is wanted, what
/// lies far into a message shrinks to what conditions can ask of it: a map or `bytes` to its count,
/// and a list to an object that counts its elements by case.
struct Gathering {
  private(set) var count = 0
  /// The elements' type, if it has cases.
  private unowned(unsafe) let union: NamedType?
  private let isTally: Bool
  private let areCompared: Bool
  private var (seen, repeated) = (UInt64(0), UInt64(0))
  private var kept: [JSONValue] = []
  private var byCase: [String: Int]?

  init(of element: ValueType, _ demand: Demand) {
    union = element.reference.flatMap { $0.type.shape.cases.isEmpty ? nil : $0.type }
    areCompared = demand.inspection == .elements && union == nil
    let hasFewCases = union?.shape.cases.count ?? 0 < 64
    isTally = !demand.buildsValues && (demand.inspection == nil || !areCompared && hasFewCases)
  }

  /// - Parameter room: How many bytes of a message are kept whole.
  @inline(__always)
  mutating func append(_ element: Datum, endingAt offset: Int, room: Int) {
    count &+= 1
    guard isTally else { return keep(element, isWhole: offset <= room, room: room) }
    guard case .choice(let number) = element else { return }
    repeated |= seen & 1 << number
    seen |= 1 << number
  }

  private mutating func keep(_ element: Datum, isWhole: Bool, room: Int) {
    var value = element.json(keeping: room)
    if case .choice = element, let name = union?.name(ofCase: element) { value = .string(name) }
    guard byCase != nil || !isWhole && !areCompared else { return kept.append(value) }
    if byCase == nil { byCase = [:] }
    for value in kept + [value] {
      byCase?[union == nil ? "" : value.caseName ?? "", default: 0] += 1
    }
    kept = []
  }

  @inline(__always) var value: Datum {
    isTally ? .tally(count: count, seen: seen, repeated: repeated) : .json(json)
  }

  private var json: JSONValue {
    guard let byCase else { return .array(kept) }
    return .object(JSONObject(byCase.sorted(by: <).map { .init(key: $0, value: .integer($1)) }))
  }
}

extension JSONValue {
  /// Of a list, whole or abridged: how many elements each case has. Others count under "".
  var countsByCase: [String: Int] {
    guard case .object(let counts) = self else {
      return Dictionary((elements ?? []).map { ($0.caseName ?? "", 1) }, uniquingKeysWith: +)
    }
    let pairs = counts.members.map { ($0.key, WideInteger($0.value)?.exactly(Int.self) ?? 0) }
    return Dictionary(pairs, uniquingKeysWith: &+)
  }

  var elementCount: Int { elements?.count ?? countsByCase.values.reduce(0, &+) }
}
