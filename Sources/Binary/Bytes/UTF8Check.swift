/// Well-formed UTF-8 by table 3-7 of the Unicode Standard: no overlong forms, no surrogates.
@usableFromInline
package enum UTF8Check {
  /// The offset of the first malformed or unfinished sequence, or nil if there is none.
  @inlinable
  package static func firstFault(in bytes: UnsafeRawBufferPointer) -> Int? {
    let input = ByteWindow(bytes)
    var offset = 0
    while let byte = input.peek(at: offset) {
      if let word = input.peekWord(at: offset), word.marksNonASCIIBytes == 0 {
        offset &+= 8
      } else if byte < 0x80 {
        offset &+= 1
      } else if let length = sequenceLength(in: input, at: offset), length <= bytes.count - offset {
        offset &+= length
      } else {
        return offset
      }
    }
    return nil
  }

  /// The length of the sequence whose lead byte, 0x80 or above, is at `offset`; nil if it is
  /// malformed. A sequence that is right as far as the input goes gets its full length.
  @usableFromInline
  package static func sequenceLength(in input: ByteWindow, at offset: Int) -> Int? {
    let length: Int
    var allowed: ClosedRange<UInt8> = 0x80...0xBF
    switch input.peek(at: offset) ?? 0 {
    case 0xC2...0xDF: length = 2
    case 0xE0: (length, allowed) = (3, 0xA0...0xBF)
    case 0xED: (length, allowed) = (3, 0x80...0x9F)
    case 0xE1...0xEF: length = 3
    case 0xF0: (length, allowed) = (4, 0x90...0xBF)
    case 0xF1...0xF3: length = 4
    case 0xF4: (length, allowed) = (4, 0x80...0x8F)
    default: return nil
    }
    for index in 1..<length {
      guard let byte = input.peek(at: offset + index) else { break }
      guard allowed.contains(byte) else { return nil }
      allowed = 0x80...0xBF
    }
    return length
  }
}
