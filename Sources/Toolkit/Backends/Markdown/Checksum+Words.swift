import WirejigCompiler
import WirejigCore

extension Checksum {
  var title: String {
    switch method {
    case .crc: "CRC-\(width)"
    case .sum, .carriedSum: "Sum"
    case .xor: "XOR"
    case .fletcher: "Fletcher sum"
    }
  }

  /// All that it takes to compute it, and a value to test that with.
  var recipe: String {
    func hex(_ value: UInt64) -> String { WideInteger(value).hex(bits: width) }
    let start = initial == 0 ? "" : ", starting from \(hex(initial))"
    let end = finalXOR == 0 ? "" : ", then XOR with \(hex(finalXOR))"
    let steps: String
    switch method {
    case .crc(let polynomial, let reflectsInput, let reflectsOutput):
      steps = """
        a CRC of \(width) bits with polynomial \(hex(polynomial)) (not reflected), initial value \
        \(hex(initial)), input \(reflectsInput ? "" : "not ")reflected, output \
        \(reflectsOutput ? "" : "not ")reflected and final XOR \(hex(finalXOR))
        """
    case .sum where initial == finalXOR && initial == .max >> (64 - width):
      steps = "the two's complement of the sum of the bytes, in \(width) bits"
    case .sum: steps = "the low \(width) bits of the sum of the bytes\(start)\(end)"
    case .carriedSum(let size):
      let words = size == 1 ? "bytes" : "big-endian 16-bit words, the last filled with zero,"
      steps = "the sum of the \(words) in \(width) bits with each carry added again\(start)\(end)"
    case .xor: steps = "the XOR of the bytes\(start)\(end)"
    case .fletcher(let modulus):
      steps = """
        B in the high \(width / 2) bits and A in the low ones, where A starts at \(initial) and B \
        at 0, and each byte does A = (A + byte) mod \(modulus), then B = (B + A) mod \(modulus)
        """
    }
    let name = ChecksumCatalog.fixed.filter { $0.value == self }.keys.min().map { " (\($0))" } ?? ""
    return
      "\(steps)\(name). For the ASCII text `123456789` it gives \(hex(value(of: "123456789".utf8)))"
  }
}

extension WideInteger {
  /// Its low bits in hex, with all the digits that they take.
  func hex(bits: Int) -> String {
    let digits = String(bitPattern & (.max >> (64 - bits)), radix: 16, uppercase: true)
    return "0x" + String(repeating: "0", count: max(0, (bits + 3) / 4 - digits.count)) + digits
  }

  /// `129 (0x81)`, or one digit alone.
  func words(bits: Int) -> String {
    !isNegative && magnitude < 10 ? description : "\(self) (\(hex(bits: bits)))"
  }
}
