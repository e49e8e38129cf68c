import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigCore
import WirejigTestSupport

/// Each frame is part of a message or is counted under one reason.
struct BluetoothAccountingTests {
  private let notification = l2cap(hex("1b 1200 0648"))

  private func read(_ frames: [[UInt8]]) -> Recording { Recording(pcap(frames, linkType: 201)) }
  private func h4(_ text: String) -> [UInt8] { hex("00000001" + text) }

  private func fragments(_ pdu: [UInt8], handle: Int = 0x40) -> [[UInt8]] {
    pdu.pieces(of: 5).enumerated().map {
      acl($1, received: true, isStart: $0 == 0, handle: handle)
    }
  }

  @Test func eachKindOfHCIPacketHasItsReason() {
    let others = ["01 030c 00", "04 0e 04 01 030c 00", "03 0600 01 00", "05 6000 0100 00", "ff 01"]
    let pairing = fragments(l2cap(hex("01 04 00 2d 10 0f 0f"), channel: 6))
    let recording = read(others.map(h4) + pairing + fragments(notification))
    #expect(recording.numbers == [10])
    #expect(
      recording.summary.passedOver == [
        "HCI command": 1, "HCI event": 1, "Classic Bluetooth frame": 1, "LE Audio frame": 1,
        "vendor debug frame": 1, "non-ATT L2CAP frame": 3,
      ])
  }

  @Test func aClassicLinkIsToldByItsEventOrItsChannels() {
    let audio = fragments(l2cap(hex("80 60 0001"), channel: 0x41))
    let opened = h4("04 03 0b 00 4000 554433221100 01 00")
    let signal = acl(l2cap(hex("0a 01 0200 0200"), channel: 1), received: true)
    #expect(read([opened] + audio).summary.passedOver["Classic Bluetooth frame"] == 2)
    #expect(read([signal] + audio).summary.passedOver == ["Classic Bluetooth frame": 3])
    let reused = h4("04 3e 13 01 00 4000 00 00 554433221100 000000000000 00")
    #expect(
      read([opened, reused] + audio).summary.passedOver
        == ["HCI event": 2, "non-ATT L2CAP frame": 2])
  }

  /// From Linux's btusb and btmtk drivers, and from Android logs.
  @Test(arguments: [0x0EDC, 0x0EDD, 0x0EEF, 0x05FE, 0x05FF, 0x0C6F, 0x0F00])
  func aChipsOwnLogIsNoATTUnlessAnEventOpensItsHandle(handle: Int) {
    let frame = acl(notification, received: true, handle: handle)
    let recording = read([frame])
    #expect(recording.messages.isEmpty && recording.notices.isEmpty)
    #expect(recording.summary.passedOver == ["vendor debug frame": 1])
    let opened = join(
      h4("04 3e 13 01 00"), little(handle, 2), hex("0000 554433221100 00000000000000"))
    #expect(read([opened, frame]).numbers == [2])
  }

  @Test func theFragmentsOfALostPDUAreCounted() {
    let parts = fragments(l2cap(hex("1b 1200 0102030405060708")))
    let recording = read([parts[2], parts[0], parts[1]] + parts + [parts[0]])
    #expect(recording.numbers == [6])
    #expect(recording.summary.passedOver == ["incomplete Bluetooth frame": 4])
  }

  @Test func anEventCountsOnlyIfNoneOfItsReportsGivesAMessage() {
    let (empty, flags) = ("04 00 554433221100 00 c0", "00 00 554433221100 03 020106 c0")
    let recording = read([
      h4("04 3e 00 02 02 \(empty) \(flags)"), h4("04 3e 00 02 02 \(empty) \(empty)"),
    ])
    #expect(recording.numbers == [1])
    #expect(recording.summary.passedOver == ["empty advertisement": 1])
  }

  /// A made-up run of whole exchanges, in which the frames that carry messages are known.
  @Test(arguments: 0..<20 as Range<UInt64>)
  func theCountsAddUpToTheFrames(seed: UInt64) {
    func report(_ type: String, _ data: String) -> [UInt8] {
      h4("04 3e 1c 0d 01 \(type) 00 554433221100 0101 01 7f c0 0000 00 000000000000 02 \(data)")
    }
    let pieces: [(frames: [[UInt8]], checked: Int)] = [
      (fragments(notification), 2), ([fragments(notification)[0]], 0),
      (fragments(l2cap(hex("12 01 0800 0600 0c00 0000 c800"), channel: 5)), 0),
      (fragments(notification, handle: 0x0EDC), 0), ([h4("01 030c 00")], 0), ([h4("02 40")], 0),
      (fragments(l2cap(hex("010203"), channel: 0x0301), handle: 0x0B), 0), ([h4("")], 0),
      ([report("2000", "0309"), report("0000", "4f4b")], 2), ([h4("04 05 04 00 4000 13")], 0),
      ([report("2000", "0309"), report("4000", "4f4b")], 0), ([h4("04 3e 03 02 01 00")], 0),
    ]
    var generator = SeededGenerator(seed: seed)
    let run = (0..<60).compactMap { _ in pieces.randomElement(using: &generator) }
    let summary = read(run.flatMap(\.frames)).summary
    let counted = summary.passedOver.values.reduce(0, +)
    #expect(counted + run.map(\.checked).reduce(0, +) == summary.records)
  }

  /// tshark finds no fragments in these files, so each message has a frame of its own.
  @Test(
    .enabled(if: Inputs.usesShared),
    arguments: [
      "android-scan.btsnoop", "android-pixel-startup.btsnoop", "android-toy-car.btsnoop",
      "android-treadmill.btsnoop", "btmon-startup.btsnoop", "led-strip-h4.pcapng",
      "link-layer-connection-update.pcap",
    ])
  func aPublicCaptureAddsUp(name: String) throws {
    let recording = Recording(try Inputs.sharedBytes("data/ble/\(name)"))
    let counted = recording.summary.passedOver.values.reduce(0, +)
    #expect(counted + Set(recording.numbers).count == recording.summary.records)
  }
}
