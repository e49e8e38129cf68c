import Foundation
import Testing
import WirejigArchive
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct ContainerTests {
  let opening = [Packets.connect, Packets.connectAck]
  let frames: [[UInt8]] = {
    var talk = Conversation()
    return talk.connect()
  }()

  @Test func bigEndianNanosecondsAreRead() {
    let frame = frames[3]
    let file = join(
      hex("a1b23c4d 0002 0004 00000000 00000000 0000ffff 00000065"), big(1_700_000_000, 4),
      big(123_456_789, 4), big(frame.count, 4), big(frame.count, 4), frame)
    #expect(
      Recording(file).messages.first?.place.time?.description == "2023-11-14T22:13:20.123456789Z")
  }

  @Test(arguments: [("34cdb2a1", 8), ("d4c3b2a1", 8), ("34cdb2a1", 12), ("d4c3b2a1", 4)])
  func longerRecordHeadersAreDetected(magic: String, extra: Int) {
    let records = frames.map { hex("020000000001 020000000002 0800") + $0 }.flatMap {
      join(little(1_000_000_000, 8), little($0.count, 4), little($0.count, 4), little(2, extra), $0)
    }
    let file = hex(magic + "0200 0400 00000000 00000000 ffff0000 01000000") + records
    #expect(Recording(file).bytes == opening)
  }

  @Test func sectionsResetByteOrderAndInterfaces() {
    func block(_ type: Int, _ body: [UInt8], _ number: (Int, Int) -> [UInt8]) -> [UInt8] {
      let padded = body + repeatElement(0, count: -body.count & 3)
      return join(
        number(type, 4), number(padded.count + 12, 4), padded, number(padded.count + 12, 4))
    }
    let size = big(frames[4].count, 4)
    let file = join(
      block(0x0A0D_0D0A, hex("4d3c2b1a 0100 0000 ffffffffffffffff"), little),
      block(1, hex("6500 0000 00000000"), little), block(10, [1, 2, 3], little),
      block(3, little(frames[3].count, 4) + frames[3], little),
      block(0x0A0D_0D0A, hex("1a2b3c4d 0001 0000 ffffffffffffffff"), big),
      block(1, hex("00e4 0000 00000000 0009 0001 82000000 000e 0008 000000000000003c"), big),
      block(2, join(hex("0000 0000 00000000 00000005"), size, size, frames[4]), big))
    let recording = Recording(file)
    #expect(recording.bytes == opening)
    #expect(recording.messages.map(\.place.time?.description) == [nil, "1970-01-01T00:01:01.250Z"])
  }

  @Test func aFileThatIsCutOffGivesAllBeforeTheCut() {
    let recording = Recording(pcap(frames).dropLast())
    #expect(recording.bytes == [Packets.connect])
    #expect(recording.notices.map(\.text) == ["the file is cut off inside a record after frame 4"])
    #expect(recording.summary.ending == .cutOff)
  }

  @Test func aRecordPastTheLimitEndsTheReading() {
    let recording = Recording(pcap(frames) + hex("01000000 00000000 ffffff7f ffffff7f"))
    #expect(recording.bytes == opening)
    #expect(recording.losses == [.overLimit])
  }

  @Test func theSummarySaysWhatAFileHeld() {
    var datagram = ipv4([0, 53, 0, 53, 0, 8, 0, 0])
    datagram[9] = 17
    #expect(
      Recording(pcap([datagram, datagram])).summary.description
        == "a pcap file of 2 frames, with 2 UDP frames")
    #expect(
      Recording(pcap(frames, linkType: 127)).notices.map(\.text) == [
        "link type 127 is not supported"
      ])
    #expect(Recording([]).summary.description == "an empty file")
  }

  @Test func otherBinaryDataIsOneMessageOnlyIfOneIsExpected() {
    let bytes = hex("16 48 33 03 20 03")
    #expect(Recording(bytes).summary.ending != .complete)
    #expect(Recording(bytes, CaptureOptions(expects: .binary)).bytes == [bytes])
    #expect(Recording(pcap(frames), CaptureOptions(input: .raw)).bytes == [pcap(frames)])
  }

  @Test func gzipMayBeNestedAndInSeveralMembers() {
    let members = pcap(frames).pieces(of: 100).flatMap { Gzip.compress($0) }
    #expect(Recording(Gzip.compress(members) + [0, 0]).bytes == opening)
    let deep = (0..<4).reduce(members) { bytes, _ in Gzip.compress(bytes) }
    #expect(Recording(deep).summary.ending == .failed("gzip or zip is nested more than 4 deep"))
  }

  @Test func damagedGzipGivesAllBeforeTheDamage() {
    var packed = Gzip.compress(pcap(frames))
    #expect(Recording(packed.dropLast(4)).losses == [.cutOff])
    packed[packed.count - 5] ^= 1
    #expect(Recording(packed).bytes == opening)
    #expect(Recording(packed).losses == [.damaged])
  }

  @Test func aGzipBombIsRefused() {
    var options = CaptureOptions()
    options.limits.messageSize = 1000
    let bomb = Gzip.compress(Gzip.compress(repeatElement(0x0A, count: 1 << 20)))
    #expect(
      Recording(bomb, options).summary.ending
        == .failed("the file unpacks to more than 250 times its size; unpack it first"))
  }

  @Test func aGzipBombOfLinesIsRefusedSoonerThanItsSizeWouldBe() {
    var options = CaptureOptions()
    options.limits.messageSize = 1 << 20
    let summary = Recording(Gzip.compress(repeatElement(0x0A, count: 1 << 22)), options).summary
    #expect(summary.ending != .complete && summary.records < 1 << 18)
  }

  @Test func aRecordIsDeliveredBeforeMoreIsAskedFor() {
    let (start, whole) = (pcap(Array(frames[..<4])), pcap(frames))
    let lines = ["01\n", "{}\n", "a/b {\"x\":1}\n"].map(utf8)
    for pieces in [[start, Array(whole[start.count...])], lines, lines.reversed()] {
      let recording = Recording()
      var counts: [Int] = []
      recording.onProgress = { recording, _ in
        counts.append(recording.messages.count)
        return true
      }
      recording.read(PieceSource(pieces))
      #expect(counts == Array(0...pieces.count))
    }
  }

  @Test func anInterruptedReadIsTriedAgain() {
    let pieces = pcap(frames).pieces(of: 50).flatMap { [[], $0] }
    #expect(Recording().read(PieceSource(pieces)).bytes == opening)
  }

  @Test func theConsumerCanStopAQuietPipe() throws {
    let pipe = Pipe()
    try pipe.fileHandleForWriting.write(contentsOf: pcap(frames) + [1, 2, 3])
    let recording = Recording()
    var asked = 0
    recording.onProgress = { _, progress in
      asked += 1
      return asked < 3 && progress.totalBytes == nil
    }
    withExtendedLifetime(pipe) {
      _ = recording.read(FileSource(descriptor: pipe.fileHandleForReading.fileDescriptor))
    }
    #expect(recording.bytes == opening)
    #expect(recording.summary.ending == .stopped)
    #expect(recording.notices.isEmpty)
  }

  @Test func aFileThatCannotBeReadSaysWhy() throws {
    #expect(throws: SourceError("No such file or directory")) { try FileSource(path: "/no/such") }
    #expect(Recording().read(try FileSource(path: "/")).summary.ending == .failed("Is a directory"))
  }
}
