/// A checksum algorithm of up to 64 bits.
///
/// ```swift
/// let modbus = Checksum.crc(width: 16, polynomial: 0x8005, initial: 0xFFFF, reflected: true)
/// modbus.value(of: bytes)
/// ```
@_documentation(visibility: internal)
public struct Checksum: Equatable, Sendable {
  @usableFromInline
  package enum Method: Equatable, Sendable {
    case crc(polynomial: UInt64, reflectsInput: Bool, reflectsOutput: Bool)
    case sum
    /// Of big-endian words of one or two bytes. What overflows is added again.
    case carriedSum(wordSize: Int)

    case xor
    case fletcher(modulus: UInt64)
  }

  @usableFromInline package let method: Method
  @usableFromInline package let width: Int
  @usableFromInline package var initial: UInt64
  @usableFromInline package let finalXOR: UInt64
  @usableFromInline var table: CRCTable?

  @inlinable
  package init(_ method: Method, width: Int, initial: UInt64, finalXOR: UInt64) {
    self.method = method
    self.width = width
    self.initial = initial
    self.finalXOR = finalXOR
  }

  /// A CRC by the parameters that catalogues list. The polynomial is not reflected.
  /// - Parameter reflectedOutput: Given only where it differs from the input's reflection.
  @inlinable
  public static func crc(
    width: Int, polynomial: UInt64, initial: UInt64 = 0, reflected: Bool = false,
    reflectedOutput: Bool? = nil, finalXOR: UInt64 = 0
  ) -> Self {
    let method = Method.crc(
      polynomial: polynomial, reflectsInput: reflected, reflectsOutput: reflectedOutput ?? reflected
    )
    return Self(method, width: width, initial: initial, finalXOR: finalXOR)
  }

  /// The sum of the bytes. Starting at all ones and inverting gives the two's complement.
  @inlinable
  public static func sum(width: Int, initial: UInt64 = 0, finalXOR: UInt64 = 0) -> Self {
    Self(.sum, width: width, initial: initial, finalXOR: finalXOR)
  }

  /// The ones' complement sum of bytes, or of big-endian words of two.
  @inlinable
  public static func carriedSum(
    width: Int, wordSize: Int, initial: UInt64 = 0, finalXOR: UInt64 = 0
  ) -> Self {
    Self(.carriedSum(wordSize: wordSize), width: width, initial: initial, finalXOR: finalXOR)
  }

  /// The exclusive or of the bytes.
  @inlinable
  public static func xor(width: Int, initial: UInt64 = 0, finalXOR: UInt64 = 0) -> Self {
    Self(.xor, width: width, initial: initial, finalXOR: finalXOR)
  }

  /// A running sum in the low half, and the sum of the running sums in the high half.
  @inlinable
  public static func fletcher(width: Int, modulus: UInt64, initial: UInt64 = 0) -> Self {
    Self(.fletcher(modulus: modulus), width: width, initial: initial, finalXOR: 0)
  }

  /// The same algorithm, many times as fast if it is a CRC. The table takes 16 KiB, so firmware gets none.
  public var withTable: Self {
    var copy = self
    #if !hasFeature(Embedded)
      if case .crc(let polynomial, let reflectsInput, _) = method {
        copy.table = CRCTable(divisor: polynomial << (64 - width), reflectsInput: reflectsInput)
      }
    #endif
    return copy
  }

  /// Compares the parameters.
  public static func == (left: Self, right: Self) -> Bool {
    left.method == right.method
      && (left.width, left.initial, left.finalXOR) == (right.width, right.initial, right.finalXOR)
  }

  /// The checksum of some bytes.
  @inlinable
  public func value(of bytes: some Sequence<UInt8>) -> UInt64 {
    var state = after(bytes).initial
    if case .crc(_, _, true) = method { state = Self.reflected(state) >> (64 - width) }
    return (state ^ finalXOR) & (.max >> (64 - width))
  }

  /// The same algorithm, once it has taken in some bytes.
  @inlinable
  public func after(_ bytes: some Sequence<UInt8>) -> Self {
    var (next, state) = (self, initial)
    switch method {
    case .sum: for byte in bytes { state &+= UInt64(byte) }
    case .carriedSum(let wordSize):
      // The bit above the sum tells that half a word has been taken.
      let mask = UInt64.max >> (64 - width)
      var (sum, isHalf) = (state & mask, state > mask)
      for byte in bytes {
        isHalf = wordSize == 2 && !isHalf
        sum += UInt64(byte) << (isHalf ? 8 : 0)
        sum = sum & mask + sum >> width
      }
      state = sum + (isHalf ? mask + 1 : 0)
    case .xor: for byte in bytes { state ^= UInt64(byte) }
    case .fletcher(let modulus):
      var high = state >> (width / 2)
      state ^= high << (width / 2)
      for byte in bytes {
        state = (state &+ UInt64(byte)) % modulus
        high = (high &+ state) % modulus
      }
      state |= high << (width / 2)
    case .crc(let polynomial, let reflectsInput, _):
      // The register sits at the top of the word, so that widths below 8 need no special case.
      state <<= 64 - width
      if let table,
        let next = bytes.withContiguousStorageIfAvailable({ [state] in
          table.register(state, after: .init($0))
        })
      {
        state = next
      } else {
        for byte in bytes {
          state = Self.register(
            state, after: byte, divisor: polynomial << (64 - width), reflectsInput: reflectsInput)
        }
      }
      state >>= 64 - width
    }
    next.initial = state
    return next
  }

  /// Throws unless `stored`, which stands at `offset`, is the checksum of `bytes`.
  @inlinable
  public func verify(
    _ stored: some FixedWidthInteger, of bytes: some Sequence<UInt8>, at offset: Int
  )
    throws(DecodeError)
  {
    let computed = value(of: bytes)
    guard computed == stored else {
      throw .badChecksum(UInt64(truncatingIfNeeded: stored), expected: computed, at: offset)
    }
  }

  @inlinable @inline(__always)
  static func register(_ register: UInt64, after byte: UInt8, divisor: UInt64, reflectsInput: Bool)
    -> UInt64
  {
    var state = register ^ (reflectsInput ? reflected(UInt64(byte)) : UInt64(byte) << 56)
    for _ in 0..<8 { state = state &<< 1 ^ (divisor & (0 &- state &>> 63)) }
    return state
  }

  @inlinable @inline(__always)
  package static func reflected(_ value: UInt64) -> UInt64 {
    var bits = value.byteSwapped
    bits = bits &>> 4 & .repeating(0x0F) | (bits & .repeating(0x0F)) &<< 4
    bits = bits &>> 2 & .repeating(0x33) | (bits & .repeating(0x33)) &<< 2
    return bits &>> 1 & .repeating(0x55) | (bits & .repeating(0x55)) &<< 1
  }
}
