import WirejigCompiler
import WirejigCore

/// Values of the Schema as Swift spells them.
extension JSONValue {
  /// A string, number or boolean.
  var swiftLiteral: String {
    if let wide = WideInteger(self), wide.exactly(Int64.self) == nil, !wide.isNegative {
      return ".number(.init(\(wide) as UInt64))"
    }
    if case .number(let number) = self, number.exactly(Int64.self) == nil {
      return number.double.swiftLiteral
    }
    if case .string(let text) = self { return text.swiftLiteral }
    return self == .null ? ".null" : description
  }
}

extension Double {
  var swiftLiteral: String { isFinite ? description : self < 0 ? "(-.infinity)" : "(.infinity)" }
}

extension UnsignedInteger {
  var hexLiteral: String {
    self < 10 ? description : "0x" + String(self, radix: 16, uppercase: true)
  }
}

extension [UInt8] {
  var swiftLiteral: String { "[\(map(\.hexLiteral).joined(separator: ", "))]" }
}

extension ClosedRange<Int> {
  var swiftLiteral: String { "\(lowerBound)...\(upperBound == .max ? "Int.max" : "\(upperBound)")" }
}

extension ClosedRange<WideInteger> {
  var swiftLiteral: String {
    [lowerBound, upperBound].map { $0.isNegative ? "(\($0))" : "\($0)" }.joined(separator: "...")
  }
}

extension IntegerSet {
  /// The patterns of a `case`.
  var swiftPatterns: [String] {
    ranges.map { $0.lowerBound == $0.upperBound ? "\($0.lowerBound)" : $0.swiftLiteral }
  }
}

extension IntegerKind {
  var swiftType: String { "\(isSigned ? "" : "U")Int\(range.machineKind.bits)" }
}

extension ByteOrder {
  var swiftLiteral: String { self == .little ? ".little" : ".big" }
}

extension Varint {
  var swiftLiteral: String {
    ".init(bits: \(bits), \(order.swiftLiteral)\(isMinimal ? ", minimal: true" : ""))"
  }
}

private func linear(_ type: String, _ multiplier: Int64, _ addend: Int64, _ divisor: Int64)
  -> String
{
  let terms =
    [("multiplier", multiplier, 1), ("addend", addend, 0), ("divisor", divisor, 1)]
    as [(String, Int64, Int64)]
  return
    "WirejigBinary.\(type)(\(terms.filter { $1 != $2 }.map { "\($0.0): \($0.1)" }.joined(separator: ", ")))"
}

extension Scale {
  var swiftLiteral: String { linear("Scale", multiplier, addend, divisor) }
}

extension Measure {
  var swiftLiteral: String { linear("Measure", multiplier, addend, divisor) }
}

extension Checksum {
  var swiftLiteral: String {
    var (name, arguments) = ("crc", ["width: \(width)"])
    var reflection: [String] = []
    switch method {
    case .sum: name = "sum"
    case .xor: name = "xor"
    case .carriedSum(let size):
      (name, arguments) = ("carriedSum", arguments + ["wordSize: \(size)"])
    case .fletcher(let modulus):
      (name, arguments) = ("fletcher", arguments + ["modulus: \(modulus)"])
    case .crc(let polynomial, let input, let output):
      arguments.append("polynomial: \(polynomial.hexLiteral)")
      reflection =
        (input ? ["reflected: true"] : []) + (output == input ? [] : ["reflectedOutput: \(output)"])
    }
    arguments += (initial == 0 ? [] : ["initial: \(initial.hexLiteral)"]) + reflection
    arguments += finalXOR == 0 ? [] : ["finalXOR: \(finalXOR.hexLiteral)"]
    return "WirejigBinary.Checksum.\(name)(\(arguments.joined(separator: ", ")))"
  }
}

extension [String] {
  var swiftLiteral: String { "[\(map(\.swiftLiteral).joined(separator: ", "))]" }
}

extension Digits {
  var swiftLiteral: String {
    let arguments = [
      radix == 10 ? nil : "radix: \(radix)", isUpperCase ? "upperCase: true" : nil,
      isSignWritten ? "plus: true" : nil,
      "whole: \(whole)", places == 0...0 ? nil : "places: \(places.swiftLiteral)",
      size.map { "size: \($0)" },
    ]
    return ".init(\(arguments.compactMap { $0 }.joined(separator: ", ")))"
  }
}

extension Coding {
  var swiftLiteral: String {
    switch kind {
    case .escaped(let escape, let bytes, let codes, let xor):
      ".escaped(\(escape.hexLiteral), bytes: \(bytes.swiftLiteral), codes: \(codes.swiftLiteral)\(xor.map { ", xor: \($0.hexLiteral)" } ?? ""))"
    case .cobs: ".cobs"
    case .base64: ".base64"
    case .hex(let isUpperCase): ".hex(upperCase: \(isUpperCase))"
    case .trimmedSign(let size, let keeping): ".trimmedSign(size: \(size), keeping: \(keeping))"
    case .trimmedZeros(let size, let keeping, let areLeading):
      ".trimmedZeros(size: \(size), keeping: \(keeping)\(areLeading ? ", leading: true" : ""))"
    case .shuffled(let places): ".shuffled(\(places.swiftLiteral))"
    case .halfFloat(let order): ".halfFloat(\(order.swiftLiteral))"
    }
  }
}
