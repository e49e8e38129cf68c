/// A regular expression that the spec compiler has turned into a table. Matching takes one step
/// for each character, and never goes back.
@_documentation(visibility: internal)
public struct TextPattern: Equatable, Sendable {
  /// The expression, for error messages.
  package let source: String
  /// The column for each ASCII character, and last the one for all others.
  @usableFromInline package let columns: [UInt8]
  /// One row for each state: 1 if it accepts, then the next state for each column. State 0 starts.
  @usableFromInline package let rows: [UInt16]
  @usableFromInline package let rowLength: Int

  /// Both tables are given as hex digits, four to a state.
  public init(_ source: String, columns: String, rows: String) {
    let bytes = Hex.bytes(rows) ?? []
    self.init(
      source, columns: Hex.bytes(columns) ?? [],
      rows: stride(from: 1, to: bytes.count, by: 2).map {
        UInt16(bytes[$0 - 1]) << 8 | UInt16(bytes[$0])
      })
  }

  package init(_ source: String, columns: [UInt8], rows: [UInt16]) {
    self.source = source
    self.columns = columns
    self.rows = rows
    rowLength = Int(columns.max() ?? 0) + 2
  }

  /// The type's name, if it stands for the keys of a map in CBOR or protobuf. No expression starts so.
  package var keyType: String? {
    source.utf8.first == .ascii("*")
      ? String(decoding: source.utf8.dropFirst(), as: UTF8.self) : nil
  }

  /// Whether the whole of some well-formed UTF-8 fits.
  @inlinable
  public func matches(_ utf8: some Sequence<UInt8>) -> Bool {
    var state = 0
    for byte in utf8 where byte & 0xC0 != 0x80 {
      state = Int(rows[state * rowLength + 1 + Int(columns[Int(min(byte, 128))])])
    }
    return rows[state * rowLength] == 1
  }

  /// Throws unless the text, which stands at `offset`, fits.
  @inlinable
  public func verify(_ text: WireText, at offset: Int) throws(DecodeError) {
    guard matches(text.utf8) else { throw mismatch(String(text), at: offset) }
  }

  /// Throws unless a string that is to be written fits.
  public func verify(_ text: String) throws(EncodeError) {
    guard matches(text.utf8) else { throw EncodeError(mismatch(text, at: 0)) }
  }

  @usableFromInline @inline(never)
  package func mismatch(_ text: String, at offset: Int) -> DecodeError {
    DecodeError(
      .invalidFormat, at: offset,
      expected: keyType.map { "a key of the type \($0)" } ?? "text that matches \(source)",
      found: Wording.quote(text))
  }
}
