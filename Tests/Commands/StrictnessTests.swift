import Testing
import WirejigCore

/// `--strict`, `--allow`, and the advice in errors.
struct StrictnessTests {
  private static let spec = """
    protocol P { byteOrder little }
    binary struct Bits { bits u8 @lsbFirst { on: bool, _: u7 } }
    binary struct Spare { a: u8, _: u16 }
    binary struct Aligned { a: u8, _: bytes @align(2) @pad(0xFF) }
    binary struct Slot { a: u8 @size(3) @pad(0) }
    binary union Item: u8 @bodySize(u8) { pair = 1 { x: u8, y: u16 } }
    json struct Keys { mode: u8? }
    """

  private func record(_ type: String, _ bytes: String, _ flags: String..., spec: String = spec)
    throws
    -> JSONValue
  {
    let run = try Program.run(
      ["decode", "--spec=p.wire", "--as=P.\(type)", "--format=json", bytes] + flags,
      files: ["p.wire": spec])
    return try #require(run.records.first, "\(run)")
  }

  @Test(arguments: [
    ("Bits", "0x01", "0x05", "expected 0 in the reserved bits 7-1, found 2"),
    ("Spare", "07 00 00", "07 00 09", "expected 0x00 in the reserved bytes, found 0x09"),
    ("Aligned", "07 ff", "07 00", "expected 0xff in the padding, found 0x00"),
    ("Slot", "07 00 00", "07 01 00", "expected 0x00 in the padding, found 0x01"),
  ])
  func strictNamesReservedBitsAndPaddingInUse(
    type: String, clean: String, used: String, text: String
  )
    throws
  {
    #expect(try record(type, clean, "--strict").problems == [])
    #expect(try record(type, used).problems == [])
    let strict = try record(type, used, "--strict")
    #expect(strict.isInvalid && strict.problems.map { $0.text("text") } == [text])
    #expect(try record(type, used, "--strict", "--allow=reserved-in-use")["status"] == "valid")
  }

  @Test func anAllowedWarningCrowdsOutNoOtherAndSilencesNoError() throws {
    let keys = (0..<150).map { #""k\#($0)":1"# }.joined(separator: ",")
    let allowed = try record("Keys", #"{\#(keys),"mode":null}"#, "--allow=undeclared-key")
    #expect(allowed.problems.map { $0.text("code") } == ["null-value"])
    #expect(try record("Keys", #"{"mode":300}"#, "--allow=out-of-range").isInvalid)
    let typo = try Program.run("validate", "--allow=undeclared_key", "-")
    #expect(typo.status == 2 && typo.errors.contains("did you mean 'undeclared-key'?"))
  }

  @Test func aShortBodyIsNotBlamedOnItsFirstField() throws {
    let problem = try #require(record("Item", "01 03 01 02").problems.first)
    #expect(problem["path"] == "pair" && problem["text"] == "needs 3 bytes, 2 remain")
  }

  /// CRC-16/MODBUS of "123456789" is 0x4B37.
  @Test(arguments: [
    ("crc16Modbus(data)", "4b 37", "its bytes are swapped"),
    (
      "crc(data, polynomial: 0xA001, initial: 0xFFFF)", "37 4b",
      "'polynomial: 0x8005, reflectIn: true'"
    ),
    (
      "crc(data, polynomial: 0xA001, initial: 0xFFFF, reflectIn: true)", "37 4b",
      "0xa001 is the reflected form"
    ),
    ("crc(data, polynomial: 0x8005, initial: 0xFFFF)", "37 4b", "with 'reflectIn: true'"),
    ("crc16ARC(data)", "4b 37", "as crc16Modbus, in the other byte order"),
  ])
  func aChecksumThatNearlyFitsGetsAHint(function: String, stored: String, hint: String) throws {
    let spec =
      "protocol P { byteOrder little } binary struct M { data: bytes, check: u16 = \(function) }"
    let data = "31 32 33 34 35 36 37 38 39 "
    #expect(try record("M", data + stored, spec: spec).problems[0].text("text").contains(hint))
    #expect(try !record("M", data + "00 01", spec: spec).problems[0].text("text").contains(";"))
  }
}
