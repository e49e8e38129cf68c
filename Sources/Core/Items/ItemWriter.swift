/// Writes the JSON that stands for a message in CBOR or protobuf, and notes each value's bytes.
struct ItemWriter {
  struct Style {
    /// Finite floats are written as ``ItemSpelling/packedFloat``, which spares printing and parsing them.
    var packsFloats = false
    /// Only an error or an explanation needs the way back to the message's bytes.
    var keepsPlaces = true
  }

  /// Each item costs many times its size here, and no device's message comes near these.
  static var largestSize: Int { 16 << 20 }
  static var mostItems: Int { 1_000_000 }

  /// All of the transcript but its JSON.
  private(set) var places = Transcript(json: [])
  /// The caller's, which must outlive this.
  let json: UnsafeMutablePointer<ByteWriter>
  let style: Style
  private var itemCount = 0

  init(for bytes: UnsafeRawBufferPointer, to json: UnsafeMutablePointer<ByteWriter>, _ style: Style)
    throws(DecodeError)
  {
    guard bytes.count <= Self.largestSize else {
      throw .tooLarge(bytes.count, limit: Self.largestSize, at: 0)
    }
    (self.json, self.style) = (json, style)
  }

  @inline(__always)
  mutating func countItem(at offset: Int) throws(DecodeError) {
    itemCount += 1
    guard itemCount > Self.mostItems else { return }
    throw DecodeError(
      .tooLarge, at: offset, expected: "at most \(Self.mostItems) items", found: "more")
  }

  /// Ends the transcript at a fault. What came before is still read, unless there is too much of it.
  mutating func stop(at fault: DecodeError) throws(DecodeError) {
    guard fault.code != .tooLarge else { throw fault }
    places.fault = fault
  }

  /// Says that the key or value to come stands for these bytes.
  /// - Returns: What to hand to ``extend(_:to:)``.
  @discardableResult @inline(__always)
  mutating func anchor(_ bytes: Range<Int>) -> Int? {
    guard style.keepsPlaces else { return nil }
    places.anchors.append(
      .init(json: json.pointee.offset, source: bytes.lowerBound, end: bytes.upperBound))
    return places.anchors.count - 1
  }

  @inline(__always)
  mutating func extend(_ anchor: Int?, to end: Int) {
    if let anchor { places.anchors[anchor].end = end }
  }

  mutating func leaveUnread(_ ranges: some Sequence<Range<Int>>) { places.unread += ranges }

  func put(_ text: String) { json.pointee.text(text) }

  @inline(__always)
  func put(sign: Unicode.Scalar) { json.pointee.byte(.ascii(sign)) }

  /// Writes a comma, unless a list or object has just been opened.
  @inline(__always)
  func separate() { json.pointee.separate() }

  /// Bytes that are no UTF-8 are left for the scanner to find, which knows the field's path.
  @inline(__always)
  func put(text: UnsafeRawBufferPointer) { json.pointee.jsonString(utf8: text) }

  @inline(__always)
  func put(float value: Double) {
    json.pointee.markedItem(float: value, isPacked: style.packsFloats)
  }

  func put(item key: String, _ content: String) {
    json.pointee.markedItem(key) { $0.text(content) }
  }
}

/// The spellings of a transcript, in which each item follows ``ItemSpelling/mark``.
extension ByteWriter {
  mutating func markedItem(bytes: UnsafeRawBufferPointer) {
    markedItem(ItemSpelling.bytesKey) { $0.jsonHex(bytes) }
  }

  @inline(__always)
  mutating func markedItem(float value: Double, isPacked: Bool) {
    guard isPacked, value.isFinite else { return spell(value) }
    let room = room(count: 10)
    (room[0], room[9]) = (ItemSpelling.packedFloat, ItemSpelling.packedFloat)
    room.storeBytes(of: value.bitPattern.littleEndian, toByteOffset: 1, as: UInt64.self)
  }

  @inline(never)
  private mutating func spell(_ value: Double) {
    if let digits = ItemSpelling.digits(of: value) { return text(digits) }
    markedItem(ItemSpelling.floatKey) { $0.jsonString(ItemSpelling.name(ofSpecial: value)) }
  }

  mutating func markedItem(_ key: String, content: (inout ByteWriter) -> Void) {
    openMarkedItem(key)
    content(&self)
    byte(.ascii("}"))
  }

  mutating func openMarkedItem(_ key: String) {
    byte(ItemSpelling.mark)
    byte(.ascii("{"))
    member(key: key)
  }
}
