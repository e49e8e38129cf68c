import WirejigCore

/// The checksums that a spec can name. CRCs go by the names of Greg Cook's CRC catalogue.
package enum ChecksumCatalog {
  package static let fixed: [String: Checksum] = [
    "crc5USB": .crc(width: 5, polynomial: 0x05, initial: 0x1F, reflected: true, finalXOR: 0x1F),
    "crc7MMC": .crc(width: 7, polynomial: 0x09),
    "crc8SMBus": .crc(width: 8, polynomial: 0x07),
    "crc8Maxim": .crc(width: 8, polynomial: 0x31, reflected: true),
    "crc8NRSC5": .crc(width: 8, polynomial: 0x31, initial: 0xFF),
    "crc8DVBS2": .crc(width: 8, polynomial: 0xD5),
    "crc8SAEJ1850": .crc(width: 8, polynomial: 0x1D, initial: 0xFF, finalXOR: 0xFF),
    "crc16ARC": .crc(width: 16, polynomial: 0x8005, reflected: true),
    "crc16Modbus": .crc(width: 16, polynomial: 0x8005, initial: 0xFFFF, reflected: true),
    "crc16USB": .crc(
      width: 16, polynomial: 0x8005, initial: 0xFFFF, reflected: true, finalXOR: 0xFFFF),
    "crc16CCITTFalse": .crc(width: 16, polynomial: 0x1021, initial: 0xFFFF),
    "crc16XModem": .crc(width: 16, polynomial: 0x1021),
    "crc16Kermit": .crc(width: 16, polynomial: 0x1021, reflected: true),
    "crc16MCRF4XX": .crc(width: 16, polynomial: 0x1021, initial: 0xFFFF, reflected: true),
    "crc16X25": .crc(
      width: 16, polynomial: 0x1021, initial: 0xFFFF, reflected: true, finalXOR: 0xFFFF),
    "crc16DNP": .crc(width: 16, polynomial: 0x3D65, reflected: true, finalXOR: 0xFFFF),
    "crc24BLE": .crc(width: 24, polynomial: 0x065B, initial: 0x555555, reflected: true),
    "crc32": .crc(
      width: 32, polynomial: 0x04C1_1DB7, initial: 0xFFFF_FFFF, reflected: true,
      finalXOR: 0xFFFF_FFFF),
    "crc32C": .crc(
      width: 32, polynomial: 0x1EDC_6F41, initial: 0xFFFF_FFFF, reflected: true,
      finalXOR: 0xFFFF_FFFF),
    "crc32MPEG2": .crc(width: 32, polynomial: 0x04C1_1DB7, initial: 0xFFFF_FFFF),
    "internetSum": .carriedSum(width: 16, wordSize: 2, finalXOR: 0xFFFF),
    "fletcher16": .fletcher(width: 16, modulus: 255),
    "fletcher16Mod256": .fletcher(width: 16, modulus: 256),
    "adler32": .fletcher(width: 32, modulus: 65521, initial: 1),
  ]

  static let names = ["sum", "carriedSum", "negatedSum", "xor", "crc"] + fixed.keys.sorted()

  /// - Parameter fieldBits: The width of a sum, an XOR, or a CRC that gives none.
  static func checksum(_ function: Name, _ arguments: [ArgumentSyntax], fieldBits: Int) throws
    -> Checksum
  {
    let labels =
      switch function.text {
      case "crc": ["width", "polynomial", "initial", "reflectIn", "reflectOut", "xorOut"]
      case "sum", "carriedSum", "xor": ["initial", "xorOut"]
      default: [String]()
      }
    var given: [String: ExpressionSyntax] = [:]
    for argument in arguments {
      guard let label = argument.label, !labels.isEmpty, given[label.text] == nil else {
        throw argument.value.fault(
          "'\(function.text)' cannot take this argument",
          "give the fields first, as in a...b", .badArgument)
      }
      given[try label.oneOf(labels, .badArgument, "argument")] = argument.value
    }
    if let checksum = fixed[function.text] { return checksum }
    let width = try given["width"].map { Int(try $0.integer(in: 1...64).magnitude) } ?? fieldBits
    let all = IntegerKind(bits: width, isSigned: false).range
    func number(_ label: String) throws -> UInt64 {
      try given[label]?.integer(in: IntegerSet([all])).magnitude ?? 0
    }
    func flag(_ label: String) throws -> Bool? { try given[label]?.truth() }
    switch function.text {
    case "sum":
      return .sum(width: width, initial: try number("initial"), finalXOR: try number("xorOut"))
    case "carriedSum":
      guard (8...32).contains(width) else {
        throw Diagnostic(
          .badType, at: function.place, "this checksum does not fit its field",
          suggestion: "make the field a u8, u16 or u32")
      }
      return .carriedSum(
        width: width, wordSize: 1, initial: try number("initial"), finalXOR: try number("xorOut"))
    case "xor":
      return .xor(width: width, initial: try number("initial"), finalXOR: try number("xorOut"))
    case "negatedSum":
      return .sum(
        width: width, initial: all.upperBound.magnitude, finalXOR: all.upperBound.magnitude)
    default:
      guard given["polynomial"] != nil else {
        throw Diagnostic(
          .badArgument, at: function.place, "a CRC needs its polynomial",
          suggestion:
            "write crc(a...b, polynomial: 0x1021, initial: 0xFFFF, reflectIn: false, xorOut: 0)")
      }
      return .crc(
        width: width, polynomial: try number("polynomial"), initial: try number("initial"),
        reflected: try flag("reflectIn") ?? false, reflectedOutput: try flag("reflectOut"),
        finalXOR: try number("xorOut"))
    }
  }
}
