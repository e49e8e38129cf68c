/// Builds the transcript of a message in CBOR or protobuf, in which each value knows its bytes.
struct ItemWriter {
  /// Each item costs many times its size here, and no device's message comes near these.
  static var largestSize: Int { 16 << 20 }
  static var mostItems: Int { 1_000_000 }

  var transcript = Transcript(json: [])
  private var itemCount = 0

  init(for bytes: UnsafeRawBufferPointer) throws(DecodeError) {
    guard bytes.count <= Self.largestSize else {
      throw .tooLarge(bytes.count, limit: Self.largestSize, at: 0)
    }
  }

  mutating func countItem(at offset: Int) throws(DecodeError) {
    itemCount += 1
    guard itemCount > Self.mostItems else { return }
    throw DecodeError(
      .tooLarge, at: offset, expected: "at most \(Self.mostItems) items", found: "more")
  }

  /// Ends the transcript at a fault. What came before is still read, unless there is too much of it.
  mutating func stop(at fault: DecodeError) throws(DecodeError) {
    guard fault.code != .tooLarge else { throw fault }
    transcript.fault = fault
  }

  /// Says that the key or value to come stands for these bytes.
  /// - Returns: What to hand to ``extend(_:to:)``.
  @discardableResult
  mutating func anchor(_ bytes: Range<Int>) -> Int {
    transcript.anchors.append(
      .init(json: transcript.json.count, source: bytes.lowerBound, end: bytes.upperBound))
    return transcript.anchors.count - 1
  }

  mutating func extend(_ anchor: Int, to end: Int) { transcript.anchors[anchor].end = end }

  mutating func put(_ json: String) { transcript.json += json.utf8 }

  /// Writes a comma, unless a list or object has just been opened.
  mutating func separate() {
    let last = transcript.json.last
    if last != .ascii("{"), last != .ascii("[") { transcript.json.append(.ascii(",")) }
  }

  /// Bytes that are no UTF-8 are left for the scanner to find, which knows the field's path.
  mutating func put(text: UnsafeRawBufferPointer) {
    ByteWriter.withScratch { output in
      output.jsonString(utf8: text)
      transcript.json += output.bytes(from: 0, to: output.offset)
    }
  }

  mutating func put(bytes: some Sequence<UInt8>) {
    put(item: ItemSpelling.bytesKey, "\"\(Hex.string(bytes))\"")
  }

  mutating func put(float value: Double) {
    if let digits = ItemSpelling.digits(of: value) { return put(digits) }
    put(item: ItemSpelling.floatKey, "\"\(ItemSpelling.name(ofSpecial: value))\"")
  }

  mutating func put(item key: String, _ content: String) {
    open(item: key)
    put(content)
    put("}")
  }

  mutating func open(item key: String) {
    transcript.json.append(ItemSpelling.mark)
    put("{\"\(key)\":")
  }
}
