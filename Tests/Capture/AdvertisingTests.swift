import Testing
import WirejigCapture
import WirejigCaptureSupport
import WirejigCore
import WirejigTestSupport

/// Extended and periodic advertising, laid out from BlueZ's monitor and Wireshark's dissectors.
struct AdvertisingTests {
  private let device = "554433221100"
  private let address = "00:11:22:33:44:55"
  private let name = hex("03094f4b")

  private func events(_ texts: String...) -> Recording {
    Recording(pcap(texts.map { hex("04 3e 00" + $0) }, linkType: 187))
  }

  /// - Parameter type: The sniffer's word on an auxiliary PDU: 1 chained, 2 periodic.
  private func air(
    _ header: String, _ data: String = "", on access: String = "d6be898e", type: Int = 0
  )
    -> [UInt8]
  {
    let payload = join([UInt8(hex(header).count)], hex(header), hex(data))
    return join(
      hex("00000000 00000000"), little(0x0C00 | (type == 0 ? 0 : type << 12 | 0x80), 2),
      hex(access), [7, UInt8(payload.count)], payload, hex("000000"))
  }

  private func sniffed(_ frames: [UInt8]...) -> Recording { Recording(pcap(frames, linkType: 256)) }
  private func sources(_ recording: Recording) -> [String?] {
    recording.messages.map { $0.route?.source?.description }
  }

  @Test(arguments: ["0e 00 0700", "24 00 0700", "18 00 4000 0000 0700", "26 00 4000 0000 0700"])
  func periodicReportsAreJoinedAndNameTheirAdvertiser(sync: String) {
    let recording = events(
      "\(sync) 01 00 \(device) 01 5000 00", "0f 0700 7f c5 ff 01 02 0309",
      "25 0800 7f c5 ff 0100 00 00 03 020a00", "0f 0700 7f c5 ff 00 02 4f4b")
    #expect(recording.bytes == [hex("020a00"), name])
    #expect(sources(recording) == [nil, address])
    #expect(recording.summary.passedOver == ["HCI event": 1])
  }

  @Test func aPeriodicReportThatIsTruncatedIsLostAndOneThatHeardNothingIsNot() {
    #expect(events("0f 0700 7f c5 ff 02 02 0309").losses == [.gap])
    #expect(events("25 0700 7f c5 ff 0100 00 ff 00").notices.isEmpty)
  }

  @Test func responsesToAPeriodicAdvertisementAreRead() {
    #expect(events("28 00 01 00 02 7fc5ff00 00 04 03094f4b 7fc5ff01 ff 00").bytes == [name])
  }

  @Test func eitherPDUMayNameTheAdvertiserOrNeither() {
    let (pointer, named) = ("18 0110 051000", "19 \(device) 0110 051000")
    let rest = air("08 0110", "03094f4b")
    #expect(sources(sniffed(air(named), air(named), rest)) == [address])
    #expect(sources(sniffed(air(pointer), air("09 \(device) 0110", "03094f4b"))) == [address])
    #expect(sources(sniffed(air(pointer), rest)) == [nil])
    let chained = sniffed(air(named), air(pointer, "0309"), air("08 0110", "4f4b"))
    #expect(chained.bytes == [name] && chained.notices.isEmpty)
    #expect(chained.summary.passedOver == ["empty advertisement": 1])
  }

  @Test func partsOfDifferentEventsAreNotJoined() {
    let (named, start) = (air("19 \(device) 0110 051000"), air("18 0110 051000", "0309"))
    let recording = sniffed(
      named, start, named, start, air("08 0110", "4f4b"), air("08 0110", "4b"))
    #expect(recording.bytes == [name] && recording.losses == [.gap])
    #expect(recording.summary.passedOver["incomplete Bluetooth frame"] == 2)
  }

  @Test func aPeriodicTrainIsFollowedOnItsOwnAccessAddress() {
    let announcement = air("29 \(device) 0110 0100 5000 ffffffff1f 11223344 010203 0000")
    let recording = sniffed(
      announcement, air("", "03094f4b", on: "11223344"),
      air("10 051000", "0309", on: "11223344", type: 2), air("", "4f4b", on: "11223344", type: 1),
      air("", "4f4b", on: "11223344", type: 1), air("", "03094f4b", on: "55667788", type: 2))
    #expect(recording.bytes == [name, name, name])
    #expect(sources(recording) == [address, address, nil])
  }
}
