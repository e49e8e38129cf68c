import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigCore
import WirejigTestSupport

struct BluetoothTests {
  let long = Array(0..<50 as Range<UInt8>)
  let notification = l2cap(hex("1b 1200 0648"))

  @Test func fragmentsAreJoinedPerConnectionAndDirection() {
    let write = l2cap(hex("52 1000 0102"))
    let recording = read([
      acl(Array(notification[..<8]), received: true), acl(Array(write[..<3]), received: false),
      acl(notification, received: true, handle: 0x41),
      acl(Array(notification[8...]), received: true, isStart: false),
      acl(Array(write[3...]), received: false, isStart: false),
    ])
    #expect(recording.values.map(\.value) == [hex("0648"), hex("0648"), hex("0102")])
    #expect(recording.numbers == [3, 4, 5])
    #expect(recording.messages.map(\.route?.sender) == [.server, .server, .client])
  }

  @Test func aNewStartAbandonsAnUnfinishedPDU() {
    let recording = read([
      acl([1], received: true, isStart: false), acl(Array(notification[..<8]), received: true),
      acl(notification, received: true),
    ])
    #expect(recording.numbers == [3])
    #expect(recording.losses == [.gap])
  }

  @Test func aLongReadIsOneValue() {
    let recording = read([
      sent("0a 0300"), received("0b", long[..<22]), sent("0c 0300 1600"), received("1b 0900 01"),
      received("0d", long[22..<44]), sent("0c 0300 2c00"), received("0d", long[44...]),
    ])
    #expect(recording.values.map(\.value) == [[1], long])
    #expect(recording.values.last?.access?.handle == 3)
    #expect(recording.values.last?.place.number == 7)
  }

  @Test(arguments: [[], ["0a 0400"], ["0c 0300 1600", "01 0c 0300 0b"]])
  func aReadThatJustFillsItsPDUIsStillDelivered(then: [String]) {
    let rest = then.map { $0.hasPrefix("01") ? received($0) : sent($0) }
    let recording = read([sent("0a 0300"), received("0b", long[..<22])] + rest)
    #expect(recording.values.map(\.value) == [Array(long[..<22])])
    #expect(recording.values.map(\.place.number) == [2])
  }

  @Test func aReadByTypeStopsAt253BytesWhateverTheMTU() {
    let value = (0..<300).map { UInt8(truncatingIfNeeded: $0) }
    let start = [sent("02 0502"), received("03 0502"), sent("08 0100 ffff e1ff")]
    let one = start + [received("09 ff 0300", value[..<253])]
    let rest = [sent("0c 0300 fd00"), received("0d", value[253...])]
    #expect(read(one + rest).values.map(\.value) == [value])
    #expect(
      read(one + [sent("0a 0300"), received("0b", value[...])]).values.map(\.value) == [value])
    #expect(read(one).values.map(\.value) == [Array(value[..<253])])
    let two = start + [received("09 ff 0300", value[..<253] + [5, 0] + value[..<253])]
    let other = [sent("0c 0500 fd00"), received("0d", value[253...])]
    #expect(read(two + rest + other).values.map(\.value) == [value, value])
  }

  @Test func aValueThatTheMTUCutsIsJoinedOrIncomplete() {
    let start = [sent("20 0300 0500"), received("21 0100 64 1e00", long[..<17])]
    let joined = read(start + [sent("0c 0500 1100"), received("0d", long[17..<30])])
    #expect(joined.values.map(\.value) == [[0x64], Array(long[..<30])] && joined.losses.isEmpty)
    #expect(read(start).values.map(\.value) == [[0x64]])
    #expect(read(start).losses == [.shortened])
  }

  @Test func preparedWritesAreJoinedUnlessCancelledOrIncomplete() {
    let parts = [sent("16 0500 0000", long[..<18]), sent("16 0500 1200", long[18..<30])]
    #expect(read(parts + [sent("18 01")]).values.map(\.value) == [Array(long[..<30])])
    #expect(read(parts + [sent("18 00")]).values.isEmpty)
    #expect(read([parts[1], sent("18 01")]).losses == [.gap])
  }

  @Test func pdusWithSeveralValuesGiveEach() {
    let recording = read([
      received("23 0300 0100 aa 0400 0200 bbcc"), sent("20 0500 0600"),
      received("21 0100 01 0100 02"), sent("08 0100 ffff 192a"), received("09 03 0700 57"),
      sent("d2 0800 09 000000000000000000000000"),
    ])
    #expect(recording.values.map(\.value) == [[0xAA], [0xBB, 0xCC], [1], [2], [0x57], [9]])
    #expect(recording.values.map(\.access?.handle) == [3, 4, 5, 6, 7, 8])
  }

  @Test func discoveryIsKeptForTheSameDeviceOnly() {
    func connect(_ address: String) -> [UInt8] {
      event("3e 13 01 00 4000 00 00 \(address) 000000000000 00")
    }
    let notify = acl(notification, received: true)
    let recording = read([
      connect("554433221100"), sent("08 0100 ffff 0328"), received("09 07 1100 10 1200 372a"),
      event("05 04 00 4000 13"), connect("ff4433221100"), notify, connect("554433221100"), notify,
    ])
    #expect(recording.values.map(\.access?.uuid) == [nil, WireUUID(logged: "2A37")])
    #expect(recording.values.last?.route?.source?.description == "00:11:22:33:44:55")
    #expect(recording.ended == [1, 2, 3])
  }

  @Test func enhancedATTRunsOnItsNegotiatedChannel() {
    let recording = read([
      acl(l2cap(hex("17 01 0a00 2700 4000 4000 0500 4000"), channel: 5), received: false),
      acl(l2cap(hex("18 01 0a00 4000 4000 0500 0000 4100"), channel: 5), received: true),
      acl(l2cap(hex("0300 0a 0300"), channel: 0x41), received: false),
      acl(l2cap(hex("0300 0b 01"), channel: 0x40), received: true),
      acl(l2cap(hex("02"), channel: 0x40), received: true),
    ])
    #expect(recording.values.map(\.value) == [[1, 2]])
    #expect(recording.values.first?.access?.handle == 3)
  }

  @Test func theReportsOfAnExtendedAdvertisementAreJoined() {
    func report(_ type: String, _ data: String) -> [UInt8] {
      event("3e 1c 0d 01 \(type) 00 554433221100 0101 01 7f c0 0000 00 000000000000 02 \(data)")
    }
    #expect(read([report("2000", "0309"), report("0000", "4f4b")]).bytes == [hex("03094f4b")])
    #expect(read([report("2000", "0309"), report("4000", "4f4b")]).losses == [.gap])
  }

  @Test func aRetransmissionOnTheAirCountsOnce() {
    let frames = [0x02, 0x06, 0x0A].map { radio($0, notification) }
    #expect(Recording(pcap(frames, linkType: 256)).numbers == [1, 3])
  }

  @Test func theCodedPHYHasOneMoreByte() {
    let frame = radio(0x02, notification, flags: 0x8180, coding: [0])
    #expect(Recording(pcap([frame], linkType: 256)).values.map(\.value) == [hex("0648")])
  }

  @Test func anEncryptedLinkIsNamedOnceUnlessTheSnifferDecryptedIt() {
    let frames = [radio(0x03, [5]), radio(0x0A, notification), radio(0x02, notification)]
    let recording = Recording(
      pcap(frames + [radio(0x0A, notification, flags: 0x0188)], linkType: 256))
    #expect(recording.notices.map(\.kind) == [.skipped])
    #expect(recording.numbers == [4])
  }

  @Test(.enabled(if: Inputs.usesShared))
  func aFrameThatFailsItsCRCIsDropped() throws {
    var file = try Inputs.sharedBytes("data/recorded/ble-wearable-link-layer.pcap")
    let whole = Recording(file).messages.count
    let battery = try #require(file.indices.last { file[$0...].starts(with: hex("1b 1d00 55")) })
    file[battery + 3] ^= 1
    #expect(Recording(file).messages.count == whole - 1)
  }

  private func read(_ frames: [[UInt8]]) -> Recording { Recording(pcap(frames, linkType: 201)) }
  private func event(_ text: String) -> [UInt8] { hex("00000001 04" + text) }

  private func sent(_ pdu: String, _ value: ArraySlice<UInt8> = []) -> [UInt8] {
    acl(l2cap(hex(pdu) + value), received: false)
  }

  private func received(_ pdu: String, _ value: ArraySlice<UInt8> = []) -> [UInt8] {
    acl(l2cap(hex(pdu) + value), received: true)
  }

  private func radio(_ header: UInt8, _ payload: [UInt8], flags: Int = 0x0180, coding: [UInt8] = [])
    -> [UInt8]
  {
    join(
      hex("00000000 00000000"), little(flags, 2), hex("11223344"), coding,
      [header, UInt8(payload.count)], payload, hex("000000"))
  }
}
