import WirejigCapture
import WirejigCaptureSupport
import WirejigHarness

/// An input is a file, or content that this packs first, as a mutation seldom gets past a checksum.
final class BugReportTarget: FuzzTarget {
  private let packings = Readings<([UInt8]) -> [UInt8]>([
    ("file", { $0 }), ("records", { bugReport(records: $0) }),
    ("old records", { bugReport(records: $0, version: 1) }),
    ("member", { zipFile([("a.txt", $0), ("b.pklg", $0)]) }),
    ("stored member", { zipFile([("a.txt", $0), ("b", [])], isDeflated: false) }),
  ])

  var dictionary: [[UInt8]] {
    words(
      "PK\u{3}\u{4}", "PK\u{7}\u{8}", "PK\u{1}\u{2}", "--- BEGIN:BTSNOOP_LOG_SUMMARY\n",
      "--- END:BTSNOOP_LOG_SUMMARY\n")
  }

  func seeds() throws -> [[UInt8]] {
    let frames = try Traffic.hci()[0]
    let records = frames.flatMap {
      snoozRecord($0.isEvent ? 0x10 : $0.isReceived ? 0x11 : 0x21, $0.packet, keeping: 14)
    }
    let (text, log) = (bugReport(records: records), Container.btsnoop(frames, 1002))
    let files = [
      text, zipFile([("a.txt", text)]),
      zipFile([("a.txt", text), ("log", log)], isStreamed: false),
      zipFile(
        [("inner.zip", zipFile([("log", log)], isDeflated: false, isStreamed: false))],
        isDeflated: false),
    ]
    let contents = [
      ("records", records), ("old records", Traffic.bytes("0400 01000000 20 030c00")),
      ("member", text), ("stored member", log),
    ]
    return (files.map { ("file", $0) } + contents).map { LabelledInput($0, $1).bytes }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    packings.mutate(input, &mutation) { $2.changeBytes($1) }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    try packings[input.label].reading(input.content).withExactCopy {
      try checkCapture($0, CaptureOptions())
    }
  }
}
