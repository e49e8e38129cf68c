/// A JSON object made from text in another syntax, with the way back to that text's offsets.
package struct Transcript {
  package private(set) var json: [UInt8] = Array("{}".utf8)
  private var anchors: [(json: Int, source: Int, isVerbatim: Bool)] = []

  /// Adds a member whose text starts at `source`.
  /// - Parameter isVerbatim: Whether `value` is the source's own bytes.
  mutating func add(_ key: String, _ value: some Collection<UInt8>, source: Int, isVerbatim: Bool) {
    json.removeLast()
    if json.count > 1 { json.append(.ascii(",")) }
    anchors.append((json.count, source, false))
    json += JSONValue.string(key).description.utf8
    json.append(.ascii(":"))
    anchors.append((json.count, source, isVerbatim))
    json += value
    json.append(.ascii("}"))
  }

  mutating func add(_ key: String, _ value: JSONValue, source: Int) {
    add(key, value.description.utf8, source: source, isVerbatim: false)
  }

  /// The offset in the source for an offset in the JSON.
  package func source(of offset: Int) -> Int {
    guard let anchor = anchors.last(where: { $0.json <= offset }) else { return 0 }
    return anchor.source + (anchor.isVerbatim ? offset - anchor.json : 0)
  }

  static func text(_ utf8: some Collection<UInt8>, at offset: Int) throws(DecodeError) -> String {
    try utf8.withRawBytes { bytes throws(DecodeError) in
      if let fault = UTF8Check.firstFault(in: bytes) {
        throw .invalidUTF8(bytes[fault], at: offset)
      }
      return String(decoding: bytes, as: UTF8.self)
    }
  }
}
