import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigCore
import WirejigTestSupport

struct PastedTextTests {
  @Test(arguments: Paste.all, [CaptureOptions.Expectation.anything, .binary])
  func aShapeGivesItsBytes(_ paste: Paste, expects: CaptureOptions.Expectation) {
    let recording = Recording(text: paste.text, expects: expects)
    #expect(recording.bytes == paste.messages)
    #expect(recording.notices.allSatisfy { $0.kind == .note && !$0.text.contains("passed over") })
  }

  @Test(arguments: Paste.all)
  func howTextWasSavedChangesNothing(_ paste: Paste) {
    let (text, lines) = (paste.text, paste.text.split(separator: "\n").map { String($0) })
    let (windows, spaced) = (lines.joined(separator: "\r\n"), lines.joined(separator: "\n\n"))
    let texts: [String] = [
      "\u{FEFF}\(text)", "\(windows)\r\n", lines.joined(separator: "\r"), "\n\n\(spaced)\n \n",
      "# 12 34\n\(text)\n// 56", "Capture 2\n2025-03-01\nTest\n\(text)", "```\n\(text)\n```",
      "Feed\n\(text)", "\u{1B}]0;me@host: ~\u{07}\(text)",
      lines.map { "\u{1B}[32m\($0)\u{1B}[0m\n" }.joined(),
    ]
    let wide = "\u{FEFF}\(text)".utf16.map { Int($0) }
    var variants = texts.map(utf8)
    variants.append(wide.flatMap { little($0, 2) })
    variants.append(wide.flatMap { big($0, 2) })
    variants.append(wide.dropFirst().flatMap { little($0, 2) })
    for (index, variant) in variants.enumerated() {
      let recording = Recording(variant)
      #expect(recording.bytes == paste.messages && recording.losses.isEmpty, "variant \(index)")
    }
  }

  @Test(arguments: ["\n", "\r\n", "\r"], [3, 2000])
  func linesAreNumberedWhateverEndsThem(end: String, count: Int) {
    let recording = Recording(text: String(repeating: "01 ff\(end)\(end)", count: count))
    #expect(recording.numbers == (0..<count).map { 2 * $0 + 1 })
  }

  @Test func logsNameTheAttributeOrTopic() {
    let android = Recording(text: Paste.nrfAndroid.text)
    #expect(android.numbers == [2, 3, 5, 6, 7])
    #expect(
      android.messages.map(\.access?.operation) == [.write, .notification, .write, .read, .read])
    #expect(android.messages[1].access?.uuid == WireUUID(assignedNumber: 0x2A37))
    for paste in Paste.handleLogs {
      #expect(Recording(text: paste.text).messages.first?.access?.handle == 0x12, "\(paste)")
    }
    let mosquitto = Recording(text: Paste.mosquitto.text).messages
    #expect(
      mosquitto.map(\.topic) == [
        "dev/7/state", "dev/7/state", "dev/7/state", "dev/9/s", "dev/7/hr",
      ])
    #expect(mosquitto[1].place.time?.description == "2025-03-01T10:15:02.345Z")
  }

  @Test(arguments: [
    "{length = 32, bytes = 0x00010203 04050607 08090a0b 0c0d0e0f ... 18191a1b 1c1d1e1f }",
    "{length = 3, bytes = 0x0001}", "6 bytes", "Optional(6 bytes)", "16 48 ... 20 03", "1648…",
    "[22, 72, ..., 3]", "[22, 72,", "uint8_t a[] = { 1, 2,", #"b'\x16H"#,
    "<Buffer 16 ... 9 more bytes>", "uint8_t a[3] = { 1, 2 };",
    "0000   01 02\n0010   03", "0000   01 02\n*", "0000   01 02\n...",
    "ATT Receive  0x0040  Handle Value Notification - Handle:0x0012 - Value: 1648 3303…",
    "ATT: Handle Value Notification (0x1b) len 8\n  Handle: 0x0012\n    Data: 1648",
    #"{"tst":"2025-03-01T10:15:02.345000Z+0000","topic":"a","payloadlen":4,"payload":"\u0016H"}"#,
  ])
  func shortenedTextIsRefused(_ text: String) {
    let recording = Recording(text: text)
    #expect(recording.messages.isEmpty)
    #expect(recording.losses == [.shortened])
  }

  @Test(arguments: ["16 4A 3", "[1, 2, 300]", #"b'\xZZ'"#])
  func aFaultyValueIsNamed(_ text: String) {
    #expect(Recording(text: text, expects: .binary).losses == [.damaged])
  }

  @Test(arguments: [
    "00000000: 64636261 68676665 6c6b6a69 706f6e6d  abcdefghijklmnop",
    "00000000:     4800                             .H",
    "00000000: 03020100   737271                    ....qrs",
  ])
  func aDumpOfLittleEndianWordsIsRefused(_ text: String) {
    let recording = Recording(text: text)
    #expect(recording.messages.isEmpty && recording.losses == [.damaged])
  }

  @Test func theOffsetsAfterARepeatedRowSettleItsLength() {
    let zeros = "0000000 0000 0000 0000 0000 0000 0000 0000 0000\n*\n0000100"
    let octal = Recording(text: zeros + " 0101 0101 0101 0101 0101 0101 0101 0101\n0000120")
    #expect(octal.bytes == [join(Array(repeating: 0, count: 64), Array(repeating: 1, count: 16))])
    let unsettled = Recording(text: zeros)
    #expect(unsettled.bytes == [] && unsettled.notices.last?.text.contains("with -v") == true)
  }

  @Test func aRepeatedRowWithNoOffsetsIsShortened() {
    #expect(Recording(text: String(repeating: " 00", count: 16) + "\n*").losses == [.shortened])
  }

  @Test func mosquittoPayloadsNeedNotBeUTF8() {
    let line =
      utf8(#"{"tst":1,"topic":"a","payloadlen":3,"payload":"\n"#) + [0xF8] + utf8("\\u0001\"}")
    #expect(Recording(line).bytes == [[0x0A, 0xF8, 1]])
  }

  @Test(arguments: [
    ("ABCD1234", hex("abcd1234"), CaptureOptions.Input.base64, hex("001083d76df8")),
    ("[1, 2]", [1, 2], .json, utf8("[1, 2]")), ("a/b 21", utf8("21"), .topicHex, [0x21]),
    ("FkgzAyAD", Paste.heartRate, .lines, utf8("FkgzAyAD")),
  ])
  func anotherReadingCanBeAskedFor(
    text: String, usual: [UInt8], input: CaptureOptions.Input, chosen: [UInt8]
  ) {
    #expect(Recording(text: text).bytes == [usual])
    let forced = Recording(text: text, input: input)
    #expect(forced.bytes == [chosen] && forced.notices.isEmpty)
  }

  @Test(arguments: [
    ("10, 20", CaptureOptions.Input.hex, hex("1020")), ("10, 20", .decimal, [10, 20]),
    ("10:15:02 48", .hex, [0x48]), ("[22 72]", .hex, hex("2272")), ("[22 72]", .decimal, [22, 72]),
  ])
  func textThatReadsTwoWaysIsRefusedWithTheFlagThatSettlesIt(
    text: String, input: CaptureOptions.Input, chosen: [UInt8]
  ) {
    let recording = Recording(text: text)
    #expect(recording.bytes == [] && recording.notices.count == 1)
    #expect(
      recording.notices.allSatisfy {
        $0.text.contains("--input") && $0.text.contains(input.rawValue)
      })
    let forced = Recording(text: text, input: input)
    #expect(forced.bytes == [chosen] && forced.notices.isEmpty)
  }

  @Test func wrappedLinesAreJoinedOnRequest() {
    let text = String(repeating: "0a ", count: 16) + "\n0b"
    #expect(Recording(text: text, input: .hex).bytes.map(\.count) == [16, 1])
    #expect(Recording(text: text, input: .hexBlock).bytes.map(\.count) == [17])
    #expect(Recording(text: "Fkgz\nAyAD", input: .base64Block).bytes == [Paste.heartRate])
  }

  @Test func noBreakSpacesAreSpacesExceptInAValue() {
    let text = "16\u{A0}48\n{\"a\":\"\u{A0}\"}\na/b 1\u{A0}m"
    #expect(Recording(text: text).texts == ["\u{16}H", "{\"a\":\"\u{A0}\"}", "1\u{A0}m"])
  }

  @Test func lowerLayersCanBeSkipped() {
    var options = CaptureOptions()
    options.skippedBytes = 3
    #expect(Recording(utf8("1b 12 00 06 48"), options).bytes == [[6, 0x48]])
  }

  @Test(arguments: [
    ("99040512FC5394C37C0004FFFC040CAC364200CDCBB8334C884", "odd number"),
    ("0512FC5394C37CO004FFFC04", "at column 15"),
    ("05 12 FC 53 94 C3 café", "at column 19"),
  ])
  func mistypedHexIsNeitherBase64NorATitle(text: String, cause: String) {
    let recording = Recording(text: text)
    #expect(recording.bytes == [] && recording.notices.map { $0.text.contains(cause) } == [true])
  }

  @Test func base64OfMostlyZerosIsNoMistypedHex() {
    #expect(Recording(text: "AAAAAAAAAQAA").bytes == [[0, 0, 0, 0, 0, 0, 1, 0, 0]])
  }

  @Test func linesPassedOverAreReported() {
    let recording = Recording(text: "My \u{9B}notes\n01\nDevice: AA:BB:CC:DD:EE:FF\n")
    #expect(recording.numbers == [2])
    #expect(recording.notes == ["passed over lines 1 and 3, where no message was recognized"])
  }

  @Test func whereTextIsExpectedALineIsAMessage() {
    #expect(Recording(text: "a=1&b=2\n1234\n", expects: .text).texts == ["a=1&b=2", "1234"])
  }
}
