/// JSON made from a message in another syntax, with the way back to that message's offsets.
package struct Transcript {
  struct Anchor {
    let json: Int
    let source: Int
    /// Where the item ends, if the syntax has items.
    var end = -1
    var isVerbatim = false
  }

  /// Each pair or line costs many times its size here, and no real message comes near this.
  package static var mostEntries: Int { 100_000 }

  package internal(set) var json: [UInt8]
  var anchors: [Anchor] = []
  /// The source's bytes that no anchor leads to, such as a value that a later one has replaced.
  package internal(set) var unread: [Range<Int>] = []

  /// Why CBOR or protobuf could not be read to its end. The JSON then stops where it did.
  package internal(set) var fault: DecodeError?

  init(json: [UInt8] = Array("{}".utf8)) { self.json = json }

  init(string: String) {
    json = []
    append(string)
  }

  /// Adds a member whose value is the source's own bytes.
  mutating func add(_ key: String, verbatim value: Slice<UnsafeRawBufferPointer>) {
    start(key, source: value.startIndex)
    anchors.append(Anchor(json: json.count, source: value.startIndex, isVerbatim: true))
    json.reserveCapacity(json.count + value.count + 1)
    json += value
    json.append(.ascii("}"))
  }

  /// Adds a member whose entry starts at `source`.
  mutating func add(_ key: String, _ text: String, source: Int) {
    start(key, source: source)
    append(text)
    json.append(.ascii("}"))
  }

  /// Adds a list, which has an entry for each element.
  mutating func add(_ key: String, list: [(text: String, source: Int)]) {
    guard let first = list.first else { return }
    start(key, source: first.source)
    for (text, source) in list {
      json.append(source == first.source ? .ascii("[") : .ascii(","))
      anchors.append(Anchor(json: json.count, source: source))
      append(text)
    }
    json += "]}".utf8
  }

  private mutating func start(_ key: String, source: Int) {
    json.removeLast()
    if json.count > 1 { json.append(.ascii(",")) }
    anchors.append(Anchor(json: json.count, source: source))
    append(key)
    json.append(.ascii(":"))
  }

  private mutating func append(_ text: String) {
    ByteWriter.withScratch { output in
      output.jsonString(text)
      // The room for the brackets spares a long text a second copy.
      if output.offset > json.count { json.reserveCapacity(json.count + output.offset + 64) }
      json += output.bytes(from: 0, to: output.offset)
    }
  }

  /// The offset in the source for an offset in the JSON.
  package func source(of offset: Int) -> Int {
    guard let anchor = anchors.lastOfSorted(where: { $0.json <= offset }) else { return 0 }
    return anchor.source + (anchor.isVerbatim ? offset - anchor.json : 0)
  }

  /// The bytes of the item in CBOR or protobuf that an offset in the JSON belongs to.
  package func item(at offset: Int) -> Range<Int>? {
    guard let anchor = anchors.lastOfSorted(where: { $0.json <= offset }), anchor.end >= 0 else {
      return nil
    }
    return anchor.source..<anchor.end
  }

  /// Just the way back, which is much smaller.
  package var withoutJSON: Self {
    var places = self
    places.json = []
    return places
  }

  static func expectRoom(after count: Int, at offset: Int) throws(DecodeError) {
    guard count >= mostEntries else { return }
    throw DecodeError(
      .tooLarge, at: offset, expected: "at most \(mostEntries) entries", found: "more")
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

extension Array {
  /// The last element that passes a test, where all that pass come before all that do not.
  package func lastOfSorted(where passes: (Element) -> Bool) -> Element? {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low > 0 ? self[low - 1] : nil
  }
}
