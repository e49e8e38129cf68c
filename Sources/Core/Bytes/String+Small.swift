/// A string of up to 15 bytes holds them in place. The standard library takes some 150 instructions
/// to put them there.
extension String {
  /// The string of `count` ASCII bytes, below 16, in two words with the first byte lowest and zeros
  /// after the last. Nil where strings are laid out in another way.
  @inline(__always)
  init?(smallASCII low: UInt64, _ high: UInt64, count: Int) {
    #if _pointerBitWidth(_64)
      func form(_ low: UInt64, _ high: UInt64, count: Int) -> (UInt64, UInt64) {
        (low, high | UInt64(truncatingIfNeeded: 0xE0 | count) &<< 56)
      }
      func form(of text: String) -> (UInt64, UInt64) {
        unsafeBitCast(text, to: (UInt64, UInt64).self)
      }
      // The compiler settles this.
      guard MemoryLayout<String>.size == 16, form(of: "0") == form(0x30, 0, count: 1),
        form(of: "0123456789ABCDE") == form(0x3736_3534_3332_3130, 0x45_4443_4241_3938, count: 15)
      else { return nil }
      self = unsafeBitCast(form(low, high, count: count), to: String.self)
    #else
      return nil
    #endif
  }
}
