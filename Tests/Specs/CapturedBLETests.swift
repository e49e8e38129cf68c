import Testing
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// What real devices sent, from the tables beside the captures.
@Suite(.enabled(if: Inputs.usesShared))
struct CapturedBLETests {
  private func rows(with column: String) throws -> [(file: String, cells: [String: String])] {
    try ["data/ble", "data/recorded"].flatMap { folder in
      try Inputs.sharedFiles(in: folder).filter { $0.hasSuffix(".expected.tsv") }.flatMap { file in
        try Inputs.sharedTable("\(folder)/\(file)").filter { $0[column] != nil }.map { (file, $0) }
      }
    }
  }

  @Test func everyPDUIsValidAndKeepsItsBytes() throws {
    let interpreter = try BuiltIn.interpreter("BLE.ATT")
    let pdus = Set(try rows(with: "pdu").compactMap { $0.cells["pdu"] })
    #expect(pdus.count > 100)
    for bytes in pdus.map(hex) {
      let value = try interpreter.roundTrip(bytes)
      #expect(value["$unknown"] == nil)
      #expect(try interpreter.encode(value) == bytes)
    }
  }

  @Test func theOnlyInvalidAdvertisingStructuresAreThreeTooShortForACompany() throws {
    let interpreter = try BuiltIn.interpreter("BLE.AdvertisingStructure")
    let payloads = [
      "ff4c00": try BuiltIn.interpreter("BLE.AppleData"),
      "16aafe": try BuiltIn.interpreter("BLE.Eddystone"),
    ]
    var invalid: [String] = []
    for (file, cells) in try rows(with: "ad_type") {
      let body = hex(cells["ad_type", default: ""].dropFirst(2) + cells["data", default: ""])
      let payload = payloads[Hex.string(body.prefix(3))]?.decode(body.dropFirst(3))
      guard interpreter.decode(body).errors != [] || payload?.errors.first != nil else { continue }
      invalid.append("\(file.prefix { $0 != "." }) \(cells["frame", default: ""])")
    }
    #expect(invalid == ["android-scan 21", "android-scan 34", "android-scan 36"])
  }
}
