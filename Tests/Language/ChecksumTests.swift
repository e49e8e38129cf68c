import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine

@Suite struct ChecksumTests {
  /// Of "123456789". The CRCs' are the check values of Greg Cook's catalogue; the rest follow from
  /// the definitions, by a separate calculation.
  private static let checkValues: [String: UInt32] = [
    "crc5USB": 0x19, "crc7MMC": 0x75, "crc8SMBus": 0xF4, "crc8Maxim": 0xA1, "crc8NRSC5": 0xF7,
    "crc8DVBS2": 0xBC, "crc8SAEJ1850": 0x4B, "crc16ARC": 0xBB3D, "crc16Modbus": 0x4B37,
    "crc16USB": 0xB4C8, "crc16CCITTFalse": 0x29B1, "crc16XModem": 0x31C3, "crc16Kermit": 0x2189,
    "crc16MCRF4XX": 0x6F91, "crc16X25": 0x906E, "crc16DNP": 0xEA82, "crc24BLE": 0xC2_5A56,
    "crc32": 0xCBF4_3926, "crc32C": 0xE306_9283, "crc32MPEG2": 0x0376_E6E7,
    "internetSum": 0xF62A, "fletcher16": 0x1EDE, "fletcher16Mod256": 0x15DD, "adler32": 0x091E_01DE,
  ]

  private func expect(_ derivation: String, in type: String, toBe value: UInt32) throws {
    let spec = try Compilation("binary struct M { a: string, check: \(type) = \(derivation) }")
      .interpreter()
    var bytes = try spec.encode(["a": "123456789"])
    #expect(bytes.dropFirst(9).reversed().reduce(0) { $0 << 8 | UInt32($1) } == value)
    #expect(spec.decode(bytes).errors == [])
    bytes[0] ^= 1
    #expect(spec.decode(bytes).errors.map(\.code) == [.badChecksum])
  }

  @Test(arguments: ChecksumCatalog.fixed.keys.sorted())
  func aNamedChecksumGivesItsCheckValue(name: String) throws {
    try expect("\(name)(a)", in: "u32", toBe: #require(Self.checkValues[name]))
  }

  @Test func sumsTakeTheWidthOfTheirField() throws {
    try expect("sum(a)", in: "u8", toBe: 0xDD)
    try expect("sum(a)", in: "u16", toBe: 0x01DD)
    try expect("sum(a, initial: 1, xorOut: 0xFF)", in: "u8", toBe: 0x21)
    try expect("negatedSum(a)", in: "u8", toBe: 0x23)
    try expect("xor(a)", in: "u8", toBe: 0x31)
  }

  @Test func aCRCCanBeGivenByItsParameters() throws {
    let genibus = "crc(a, polynomial: 0x1021, initial: 0xFFFF, xorOut: 0xFFFF)"
    try expect(genibus, in: "u16", toBe: 0xD64E)
    let riello = "crc(a, polynomial: 0x1021, initial: 0xB2AA, reflectIn: true)"
    try expect(riello, in: "u16", toBe: 0x63D0)
    let umts = "crc(a, width: 12, polynomial: 0x80F, reflectOut: true)"
    try expect(umts, in: "u16", toBe: 0xDAF)
  }
}
