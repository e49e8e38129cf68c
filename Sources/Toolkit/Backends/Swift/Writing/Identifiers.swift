/// What Swift allows in a name, and the names that generated code needs for itself.
enum Identifiers {
  static let keywords = words(
    """
    as associatedtype async await borrowing break case catch class consuming continue default defer deinit do each
    else enum extension fallthrough false fileprivate for func guard if import in inout internal is let nil
    nonisolated open operator precedencegroup private protocol public repeat rethrows return sending some any static struct
    subscript super switch throw throws true try typealias unsafe var where while yield discard copy consume then
    """)

  /// The types of each library that generated code names often. Each namespace has an alias for each,
  /// so that types of the same names in the user's own module do no harm.
  static let aliasedTypes = [
    "WirejigBinary": [
      "ByteReader", "ByteWriter", "DecodeError", "DeviceAddress", "EncodeError", "MedicalFloat",
    ],
    "WirejigCore": ["DataURI", "JSONObject", "JSONScanner", "JSONValue"],
  ]

  static let reservedTypes = words(
    """
    Any AnyObject Bool Case Codable CodingKeys Collection Double Equatable Float Hashable Int Int16 Int32 Int64 Int8
    Protocol Self Sendable StaticString String Swift Tables Type UInt16 UInt32 UInt64 UInt8 UnsafeRawBufferPointer
    UnsafeMutableRawBufferPointer Version View WireDate WireList WireNumbers WireRule WireText WireUUID WirejigCore RawValue AllCases
    WirejigBinary
    """
  ).union(aliasedTypes.values.joined())

  static let reservedMembers = words(
    """
    activeCase allCases customMirror encode encoded encodedSize hash hashValue init inout marks maximumSize rawValue self textSyntax unitsByField validate
    wireTag wireValue withView write writeBody writeJSON
    """)

  static let reservedLocals = words(
    "buffer bytes context cursor element error field index inner input output self tag tagOffset version wireValue"
  )

  private static func words(_ text: String) -> Set<String> {
    Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  static func typeName(_ name: String) -> String {
    let underscores = name.prefix { $0 == "_" }
    return underscores + name.dropFirst(underscores.count).prefix(1).uppercased()
      + name.dropFirst(underscores.count + 1)
  }

  /// `GPSFix` becomes `gpsFix`, so that no member can hide a type.
  static func memberName(_ name: String) -> String {
    let capitals = name.prefix(while: \.isUppercase).count
    let startsWord = capitals > 1 && name.dropFirst(capitals).first?.isLowercase == true
    let count = startsWord ? capitals - 1 : capitals
    return name.prefix(count).lowercased() + name.dropFirst(count)
  }

  static func escaped(_ name: String) -> String { keywords.contains(name) ? "`\(name)`" : name }

  static func bare(_ name: String) -> String { name.filter { $0 != "`" } }

  /// Gives each name the spelling that `spell` wants, with underscores after it where that is taken.
  /// Names that need no change choose first.
  static func assign(_ names: [String], avoiding reserved: Set<String>, _ spell: (String) -> String)
    -> [String: String]
  {
    var (taken, assigned) = (reserved, [String: String]())
    for name in names.filter({ spell($0) == $0 }) + names.filter({ spell($0) != $0 }) {
      var spelling = spell(name)
      while !taken.insert(spelling).inserted { spelling += "_" }
      assigned[name] = escaped(spelling)
    }
    return assigned
  }
}
