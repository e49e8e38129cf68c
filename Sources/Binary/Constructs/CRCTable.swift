/// Takes eight bytes at a time into the register of a CRC of any width.
@usableFromInline
final class CRCTable: Sendable {
  private let reflectsInput: Bool
  /// Row `n` has what each byte adds to the register once `n` more bytes have followed it.
  private let entries: [UInt64]

  /// - Parameter divisor: The polynomial, at the top of the word.
  init(divisor: UInt64, reflectsInput: Bool) {
    var entries = (0...255).map { byte in
      Self.turned(
        Checksum.register(0, after: byte, divisor: divisor, reflectsInput: reflectsInput),
        reflectsInput)
    }
    for index in 0..<7 * 256 {
      entries.append(entries[Int(entries[index] & 0xFF)] ^ entries[index] >> 8)
    }
    (self.entries, self.reflectsInput) = (entries, reflectsInput)
  }

  @usableFromInline
  func register(_ register: UInt64, after bytes: UnsafeRawBufferPointer) -> UInt64 {
    entries.withUnsafeBufferPointer { entries in
      let input = ByteWindow(bytes)
      var (state, offset) = (Self.turned(register, reflectsInput), 0)
      while let word = input.peekWord(at: offset) {
        let mixed = state ^ word
        @inline(__always)
        func part(_ index: Int) -> UInt64 {
          entries[(7 - index) * 256 + Int(mixed &>> (8 * index) & 0xFF)]
        }
        state =
          ((part(0) ^ part(1)) ^ (part(2) ^ part(3))) ^ ((part(4) ^ part(5)) ^ (part(6) ^ part(7)))
        offset &+= 8
      }
      for byte in input.bytes(from: offset, to: input.count) {
        state = entries[Int(UInt8(truncatingIfNeeded: state) ^ byte)] ^ state &>> 8
      }
      return Self.turned(state, reflectsInput)
    }
  }

  /// Puts the register's bits in the order of the input's, or back, so that one loop serves both orders.
  private static func turned(_ register: UInt64, _ reflectsInput: Bool) -> UInt64 {
    reflectsInput ? Checksum.reflected(register) : register.byteSwapped
  }
}
