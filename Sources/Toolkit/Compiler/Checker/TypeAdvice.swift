/// What to write for a type that has no declaration. It never changes a width, a sign or a byte order.
enum TypeAdvice {
  private static let orders: [(mark: String, attribute: String)] = [
    ("bigendian", "@bigEndian"), ("littleendian", "@littleEndian"), ("big", "@bigEndian"),
    ("little", "@littleEndian"), ("be", "@bigEndian"), ("le", "@littleEndian"), ("b", "@bigEndian"),
    ("l", "@littleEndian"),
  ]

  /// What stands before a number of bits, and our letter for it.
  private static let kinds = [
    "u": "u", "uint": "u", "unsigned": "u", "i": "i", "s": "i", "int": "i", "sint": "i",
    "signed": "i", "f": "f", "float": "f", "real": "f",
  ]

  /// Names whose width differs between platforms, such as `long`, are left out.
  private static let words = [
    "byte": "u8", "ubyte": "u8", "octet": "u8", "char": "u8", "uchar": "u8", "sbyte": "i8",
    "schar": "i8", "short": "i16", "ushort": "u16", "word": "u16", "int": "i32", "uint": "u32",
    "dword": "u32", "qword": "u64", "longlong": "i64", "ulonglong": "u64", "integer": "i64",
    "float": "f32", "single": "f32", "double": "f64", "number": "f64", "boolean": "bool",
    "sfloat": "medfloat16", "half": "f16", "f16": "f16",
    "u128": "bytes @size(16)", "i128": "bytes @size(16)",
    "uuid128": "uuid", "varint": "u32 @varint", "uvarint": "u32 @varint", "svarint": "i32 @varint",
    "fixed32": "u32 @littleEndian", "fixed64": "u64 @littleEndian",
    "sfixed32": "i32 @littleEndian", "sfixed64": "i64 @littleEndian", "data": "bytes",
    "str": "string", "utf8": "string", "cstring": "string @terminator(0)",
    "zstring": "string @terminator(0)", "stringz": "string @terminator(0)",
    "strz": "string @terminator(0)",
  ]

  /// - Parameter declared: The types that it may be a slip for.
  static func replacement(for name: String, declared: [String], allowsBuiltIns: Bool) -> String? {
    if let known = translation(of: name) { return known }
    // One slip away from a number lies another number, and from `wstring` another encoding.
    let builtIns = BuiltInType.allCases.map(\.rawValue).filter {
      allowsBuiltIns && $0.first == name.lowercased().first
        && $0.filter(\.isNumber) == name.filter(\.isNumber) && !["f32", "f64"].contains($0)
    }
    return Suggestion.closest(to: name, among: declared + builtIns)
  }

  /// Our spelling of a type as C, Linux, Node, Kaitai Struct or a data sheet has it.
  private static func translation(of name: String) -> String? {
    let lower = name.lowercased()
    let plain = (lower.hasSuffix("_t") ? lower.dropLast(2) : lower[...]).filter { $0 != "_" }
    if let type = type(plain) { return type }
    for (mark, attribute) in orders {
      let isSuffix = plain.hasSuffix(mark)
      guard isSuffix || plain.hasPrefix(mark) && mark.count > 1 else { continue }
      let rest = String(isSuffix ? plain.dropLast(mark.count) : plain.dropFirst(mark.count))
      guard mark.count > 1 || rest.contains(where: \.isNumber),
        let type = type(rest.first?.isNumber == true ? "u" + rest : rest, hasOrder: true),
        type == "uuid" || !type.contains("@") && type.contains(where: \.isNumber)
      else { continue }
      return "\(type) \(attribute)"
    }
    return nil
  }

  private static func type(_ name: String, hasOrder: Bool = false) -> String? {
    if let word = words[name] { return word }
    let (head, tail) = (name.prefix { !$0.isNumber }, name.drop { !$0.isNumber })
    let digits = tail.prefix(while: \.isNumber)
    // The sign may follow the width, as in `Int16ub`.
    let sign = String(tail.dropFirst(digits.count))
    guard sign.isEmpty || head == "int" && ["u", "s"].contains(sign),
      let letter = kinds[sign.isEmpty ? String(head) : sign], var bits = Int(digits)
    else { return BuiltInType.isName(name) ? name : nil }
    // A float is never so narrow, and single bits have no byte order, so these count bytes.
    if letter == "f" && bits <= 8 || hasOrder && bits < 8 { bits *= 8 }
    // Whether `u8be` counts bits or bytes cannot be told.
    guard !hasOrder || bits > 8 else { return nil }
    let type = "\(letter)\(bits)"
    return BuiltInType.isName(type) ? type : words[type]
  }
}
