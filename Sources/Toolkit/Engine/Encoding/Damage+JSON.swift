import WirejigCompiler
import WirejigCore

extension Damage {
  /// JSON text that lies just outside a type, or is of another type.
  func json(_ value: JSONValue, _ type: JSONType) -> [UInt8]? {
    guard strikes() else { return nil }
    if !chooser.oneIn(3), let near = nearMiss(of: value, type) {
      return Array(near.description.utf8)
    }
    let malformed = [#""\ud800""#, #""\x""#, "01", "1.", "tru", "\"\t\""].map { Array($0.utf8) }
    let others = ["null", "true", "7", #""unlisted""#, "[]", "{}"].map { Array($0.utf8) }
    return chooser.oneIn(4) ? chooser.pick(malformed + [[0x22, 0xFF, 0x22]]) : chooser.pick(others)
  }

  /// A member may be left out, or there twice.
  func timesToWriteMember() -> Int { !strikes() ? 1 : chooser.oneIn(3) ? 2 : 0 }

  func strangeKey(besides forbidden: [String]) -> String? {
    strikes() ? chooser.pick(forbidden + ["unlisted"]) : nil
  }

  /// White space that takes a text one byte past its limit.
  func spaces(past room: Int) -> [UInt8] {
    (0..<Self.longest).contains(room) && strikes()
      ? Array(repeating: .ascii(" "), count: room + 1) : []
  }

  private func nearMiss(of value: JSONValue, _ type: JSONType) -> JSONValue? {
    switch type {
    case .scalar(.bool), .spelledBool: return "maybe"
    case .scalar(let scalar):
      var known = scalar.integer.allowed
      if case .enumeration(let reference, _) = scalar {
        known = IntegerSet(reference.layout.enumeration?.cases.map { $0.raw...$0.raw } ?? [])
      }
      return chooser.pick(known.neighbours.map(\.json) + [0.5])
    case .float(let float):
      let outside = (float.allowed ?? []).flatMap { [$0.lowerBound - 1, $0.upperBound + 1] }
      return chooser.pick(
        outside.compactMap { JSONNumber($0) } + [JSONNumber(checkedLiteral: "1e999")]
      )
      .map(JSONValue.number)
    case .string(let text):
      let own = Array((value.string ?? "").utf8)
      let resized = chooser.oneIn(2) ? resized(own, past: text.length, filler: .ascii("a")) : nil
      return .string(String(decoding: resized ?? own.dropLast() + [.ascii("!")], as: UTF8.self))
    case .base64(let length):
      guard chooser.oneIn(2), let bytes = resized([UInt8](), past: length, filler: 0) else {
        return "no base64!"
      }
      return try? JSONValue(decoding: ByteWriter.collect { $0.jsonBase64(bytes) })
    case .hex(let length, _):
      guard chooser.oneIn(2), let bytes = resized([UInt8](), past: length, filler: 0) else {
        return chooser.pick(["abc", "0x01", "01 02 "])
      }
      return JSONValue(hex: bytes)
    case .byteString(let length):
      return resized([UInt8](), past: length, filler: 0).map {
        JSONValue(case: ItemSpelling.bytesKey, JSONValue(hex: $0))
      }
    case .dataURI: return chooser.pick(["data:image/png,AQ==", "data:image/png;base64,A!"])
    case .uuid: return .string(String((value.string ?? "").dropLast()))
    case .date: return chooser.pick(["2023-02-29T00:00:00Z", "2024-01-01T24:00:00Z", "2024-01-01"])
    case .named(let reference): return reference.layout.enumeration == nil ? nil : "unlisted"
    case .any, .object, .list, .map, .nullable, .quoted, .tagged, .embedded: return nil
    }
  }
}
