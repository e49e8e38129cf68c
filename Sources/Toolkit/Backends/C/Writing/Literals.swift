import WirejigCompiler
import WirejigCore

extension String {
  /// Safe inside a block comment. Nothing in it ends or starts one, forms a trigraph or joins two lines.
  var cComment: String {
    var (text, last) = ("", " " as Unicode.Scalar)
    for scalar in unicodeScalars {
      if [("*", "/"), ("/", "*"), ("?", "?")].contains(where: { $0 == (last, scalar) }) {
        text += " "
      }
      text += scalar == "\t" ? " " : Wording.printable(scalar)
      last = scalar
    }
    let trimmed = String(
      String.UnicodeScalarView(text.unicodeScalars.reversed().drop { $0 == " " }.reversed()))
    return trimmed.unicodeScalars.last == "\\" ? trimmed + "." : trimmed
  }

  /// In ASCII, so that it means the same bytes to every compiler.
  var cLiteral: String {
    var (text, last) = ("\"", UInt8(0))
    for byte in utf8 {
      if let letter = [0x0A: "n", 0x0D: "r", 0x09: "t", 0x22: "\"", 0x5C: "\\"][byte]
        ?? (byte == last && byte == 0x3F ? "?" : nil)
      {
        text += "\\" + letter
      } else if (0x20..<0x7F).contains(byte) {
        text.unicodeScalars.append(Unicode.Scalar(byte))
      } else {
        text += "\\\(byte >> 6)\(byte >> 3 & 7)\(byte & 7)"
      }
      last = byte
    }
    return text + "\""
  }
}

extension [UInt8] {
  /// A string literal, in hex unless the bytes are text.
  var cLiteral: String {
    guard !allSatisfy({ (0x20..<0x7F).contains($0) || $0.isJSONSpace }) else {
      return String(decoding: self, as: UTF8.self).cLiteral
    }
    return "\"\(map { "\\x" + $0.hex.dropFirst(2) }.joined())\""
  }

  var cInitializer: String { "{\(map(\.hex).joined(separator: ", "))}" }
}

extension UnsignedInteger {
  var hex: String {
    let digits = String(self, radix: 16, uppercase: true)
    return "0x\(digits.count % 2 == 1 ? "0" : "")\(digits)"
  }
}

extension WideInteger {
  /// C gives it a signed type that holds it, on any machine, if there is one.
  var cLiteral: String {
    if self == WideInteger(Int64.min) { return "INT64_MIN" }
    return exactly(Int64.self) == nil ? "UINT64_C(\(self))" : description
  }
}

extension Double {
  var cLiteral: String { isFinite ? description : "0" }
}

extension ByteOrder {
  var cLiteral: String { self == .little ? "WJ_LITTLE" : "WJ_BIG" }
  /// What the names of primitives end in.
  var suffix: String { self == .little ? "le" : "be" }
}

extension Refusal {
  var cCode: String {
    switch self {
    case .outOfRange, .wrongLength: "WJ_OUT_OF_RANGE"
    case .wrongConstant: "WJ_WRONG_CONSTANT"
    case .lengthMismatch: "WJ_LENGTH_MISMATCH"
    case .unknownValue: "WJ_UNKNOWN_VALUE"
    case .missingKey, .missingField: "WJ_MISSING_FIELD"
    case .unexpectedField: "WJ_UNEXPECTED_FIELD"
    case .brokenRule: "WJ_BROKEN_RULE"
    case .notInVersion: "WJ_NOT_IN_VERSION"
    case .readsAsAnotherCase, .onlyLastElement, .followsAbsentField: "WJ_AMBIGUOUS_VALUE"
    }
  }
}
