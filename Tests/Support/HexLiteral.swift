/// Bytes from hex digits in a test's own source. White space is ignored.
package func hex(_ text: String) -> [UInt8] {
  let digits = Array(text.filter { !$0.isWhitespace })
  precondition(digits.count % 2 == 0, "odd number of hex digits in \(text)")
  return stride(from: 0, to: digits.count, by: 2).map { index in
    guard let byte = UInt8(String(digits[index...index + 1]), radix: 16) else {
      preconditionFailure("not hex: \(text)")
    }
    return byte
  }
}
