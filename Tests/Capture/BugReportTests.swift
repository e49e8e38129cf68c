import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct BugReportTests {
  private static let pdus = [hex("1b 1200 48"), hex("52 1200 0102030405060708"), hex("1b 1200 49")]
  private static let packets = pdus.map {
    Array(acl(l2cap($0), received: $0[0] == 0x1B).dropFirst(5))
  }
  private let text = bugReport(
    records: zip([0x11, 0x21, 0x11], packets).flatMap { snoozRecord($0, $1, keeping: 14) })
  private let log =
    join(utf8("btsnoop\0"), big(1, 4), big(1002, 4))
    + zip([1, 0, 1], packets).flatMap {
      join(
        big($1.count + 1, 4), big($1.count + 1, 4), big($0, 4), big(0, 4), big(0xE3 << 48, 8), [2],
        $1)
    }

  @Test func theSummaryIsReadAndNoOtherLine() {
    for file in [text, zipFile([("version.txt", utf8("2.0")), ("bugreport.txt", text)])] {
      let recording = Recording(file)
      #expect(recording.bytes == [Self.pdus[0], Self.pdus[2]] && recording.losses == [.snapLength])
      #expect(
        recording.messages.map(\.place.time?.description) == [
          "2023-11-14T22:13:19.998Z", "2023-11-14T22:13:20.000Z",
        ])
    }
  }

  @Test func theFirstVersionHasNoWholeSize() {
    let record = join(little(Self.packets[0].count + 1, 2), little(5, 4), [0x11], Self.packets[0])
    #expect(Recording(bugReport(records: record, version: 1)).bytes == [Self.pdus[0]])
  }

  @Test(arguments: [true, false], [true, false])
  func fullLogsTakeThePlaceOfTheSummary(isDeflated: Bool, isStreamed: Bool) {
    let members = [
      ("a.txt", text), ("FS/", []), ("log.last", Array(log.dropLast())), ("other", hex("504b0708")),
      ("log", log),
    ]
    let file = zipFile(members, isDeflated: isDeflated, isStreamed: isStreamed)
    for recording in [
      Recording(file), Recording().read(PieceSource(file, size: 3)),
      Recording(zipFile([("in.zip", file)])),
    ] {
      #expect(
        recording.bytes == Self.pdus[..<2] + Self.pdus && recording.numbers == [1, 2, 1, 2, 3])
      #expect(recording.summary.ending == .complete && recording.losses == [.cutOff])
    }
  }

  @Test(arguments: [true, false]) func aDescriptorMayLackItsMark(isDeflated: Bool) {
    let file = zipFile([("log", log), ("log2", log)], isDeflated: isDeflated).replacing(
      hex("504b0708"), with: [])
    #expect(
      Recording(file).bytes == Self.pdus + Self.pdus && Recording(file).summary.ending == .complete)
  }

  @Test func aStoredMemberIsHeldToItsChecksum() {
    var file = zipFile([("log", log)], isDeflated: false, isStreamed: false)
    file[14] ^= 1
    #expect(
      Recording(file).summary.ending
        == .damaged("the compressed data is damaged (incorrect data check)"))
  }

  @Test func damageIsNeverSilent() {
    let file = zipFile([("log", log), ("log2", log)], isStreamed: false)
    for end in 4..<file.count - 42 {
      #expect(Recording(file[..<end]).summary.ending != .complete, "\(end)")
    }
    var wrongChecksum = file
    wrongChecksum[14] ^= 1
    #expect(
      Recording(wrongChecksum).summary.ending
        == .damaged("the compressed data is damaged (incorrect data check)"))
    #expect(Recording(wrongChecksum).bytes.suffix(3) == Self.pdus)
    #expect(
      Recording(text.dropLast(20)).summary.ending == .damaged("the btsnooz summary has no end"))
  }

  @Test func zipsWithNoCaptureOrTooManyLayersAreRefused() {
    let nested = (0..<5).reduce(log) { bytes, _ in
      zipFile([("a", bytes)], isDeflated: false, isStreamed: false)
    }
    #expect(Recording(nested).summary.ending == .failed("gzip or zip is nested more than 4 deep"))
    #expect(
      "\(Recording(zipFile([("a.txt", utf8("01 02"))])).summary.ending)".contains(
        "holds no capture"))
  }
}
