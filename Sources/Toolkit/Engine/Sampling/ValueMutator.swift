import WirejigCore

/// Changes one part of a value, often to what other values of its type hold in the same place.
/// The result may not encode.
package struct ValueMutator {
  /// A member is known by its own key and the one before, so that recursion makes no new places.
  private struct Position: Hashable {
    var outer = ""
    var key = ""

    func inner(_ key: String) -> Self { Self(outer: self.key, key: key) }
  }

  private static let (mostPlaces, mostPerPlace, longestList) = (4096, 24, 300)
  private static let numbers: [JSONValue] = [
    "0", "1", "-1", "2", "127", "128", "255", "256", "16383", "16384", "32767", "-32768", "65535",
    "65536", "2147483647", "-2147483648", "4294967295", "9007199254740993", "9223372036854775807",
    "-9223372036854775808", "18446744073709551615", "0.1", "-0.0", "5e-324", "1e21", "3.4028235e38",
    "1.7976931348623157e308",
  ].map { .number(JSONNumber(checkedLiteral: $0)) }

  private var seen: [Position: [JSONValue]] = [:]

  package init() {}

  /// Remembers the parts of a valid value, in place of older ones if need be.
  package mutating func learn(_ value: JSONValue, _ chooser: inout Chooser) {
    _ = Self.visit(value, at: Position()) { part, place in
      let count = seen[place]?.count ?? 0
      if count == Self.mostPerPlace {
        seen[place]?[chooser.number(in: 0...count - 1)] = part
      } else if count > 0 || seen.count < Self.mostPlaces {
        seen[place, default: []].append(part)
      }
      return nil
    }
  }

  /// - Parameter changeBytes: Changes the content of strings, `bytes` and integers.
  package func mutate(
    _ value: JSONValue, _ chooser: inout Chooser, changeBytes: ([UInt8]) -> [UInt8] = { $0 }
  ) -> JSONValue {
    var count = 0
    _ = Self.visit(value, at: Position()) { _, _ in
      count += 1
      return nil
    }
    var toPass = chooser.number(in: 0...count - 1)
    return Self.visit(value, at: Position()) { part, place in
      toPass -= 1
      return toPass < 0 ? change(part, at: place, &chooser, changeBytes) : nil
    } ?? value
  }

  /// Walks the parts until `body` gives one to put in, and returns the whole with that.
  private static func visit(
    _ value: JSONValue, at place: Position, _ body: (JSONValue, Position) -> JSONValue?
  ) -> JSONValue? {
    if let changed = body(value, place) { return changed }
    switch value {
    case .array(var elements):
      for index in elements.indices {
        guard let changed = visit(elements[index], at: place.inner("[]"), body) else { continue }
        elements[index] = changed
        return .array(elements)
      }
    case .object(var object):
      for (index, member) in object.members.enumerated() {
        guard let changed = visit(member.value, at: place.inner(member.key), body) else { continue }
        object.members[index].value = changed
        return .object(object)
      }
    default: break
    }
    return nil
  }

  private func change(
    _ value: JSONValue, at place: Position, _ chooser: inout Chooser,
    _ changeBytes: ([UInt8]) -> [UInt8]
  ) -> JSONValue {
    let other = chooser.pick(seen[place] ?? []) ?? value
    if other != value, chooser.oneIn(3) { return other }
    switch value {
    case .null: return other
    case .bool(let flag): return .bool(!flag)
    case .number(let number):
      guard let whole = number.exactly(Int64.self), !chooser.oneIn(3) else {
        return chooser.pick(Self.numbers) ?? value
      }
      if chooser.oneIn(2) { return .integer(whole &+ Int64(chooser.number(in: -2...2))) }
      let size = max(1, (71 - whole.leadingZeroBitCount) / 8)
      let bytes = changeBytes(withUnsafeBytes(of: whole.littleEndian) { Array($0.prefix(size)) })
      return .integer(bytes.prefix(8).reversed().reduce(Int64(0)) { $0 << 8 | Int64($1) })
    case .string(let text):
      if chooser.oneIn(12) { return "" }
      if let bytes = Hex.bytes(text), !chooser.oneIn(8) {
        return JSONValue(hex: changeBytes(bytes))
      }
      return .string(String(decoding: changeBytes(Array(text.utf8)), as: UTF8.self))
    case .array(let elements):
      return .array(change(elements, adding: chooser.pick(seen[place.inner("[]")] ?? []), &chooser))
    case .object(var object):
      if case .object(let donor) = other, chooser.oneIn(2), let member = chooser.pick(donor.members)
      {
        object[member.key] = member.value
      } else if let index = chooser.pick(object.members.indices) {
        object.members.remove(at: index)
      }
      return .object(object)
    }
  }

  private func change(_ list: [JSONValue], adding donor: JSONValue?, _ chooser: inout Chooser)
    -> [JSONValue]
  {
    guard let index = chooser.pick(list.indices) else { return donor.map { [$0] } ?? [] }
    var list = list
    switch chooser.number(in: 0...9) {
    case 0, 1: list.remove(at: index)
    case 2: list.removeSubrange(index...)
    case 3, 4: list.swapAt(index, min(index + chooser.number(in: 1...3), list.count - 1))
    case 5, 6: list.insert(list[index], at: chooser.number(in: 0...list.count))
    case 7 where list.count < Self.longestList:
      list += repeatElement(list[index], count: 1 << chooser.number(in: 1...8))
    default: list.insert(donor ?? list[index], at: index)
    }
    return list
  }
}
