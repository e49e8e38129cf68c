import WirejigCaptureSupport
import WirejigCodecTargets
import WirejigCompiler
import WirejigEngine
import WirejigHarness

/// A kind of capture file, described just far enough for its frames to be changed one by one.
enum Container: String, CaseIterable {
  case pcap, pcapng, btsnoop, packetlogger, har

  private static let spec = """
    protocol Containers { byteOrder little }

    binary struct Pcap { header: bytes @size(20), linkType: u32, frames: [PcapFrame] }
    binary struct PcapFrame { time: u64, size: u32 = size(data), original: u32, data: bytes }

    binary struct Pcapng { blocks: [Block] }
    binary union Block: u32 {
      packet = 6 {
        size: u32 = size(head...fill) + 12
        head: bytes @size(12)
        captured: u32 = size(data)
        original: u32
        data: bytes
        fill: bytes @align(4)
        again: u32 = size(head...fill) + 12
      }
      other = else { size: u32 = size(words) + 12, words: [u32], again: u32 = size(words) + 12 }
    }

    binary struct Btsnoop @bigEndian { header: bytes @size(12), datalink: u32, records: [Snooped] }
    binary struct Snooped @bigEndian {
      original: u32 = size(data)
      included: u32 = size(data)
      flags: u32
      stamp: bytes @size(12)
      data: bytes
    }

    binary struct Packetlogger { records: [Logged] }
    binary struct Logged { size: u32 = size(time...data), time: u64, kind: u8, data: bytes }

    json alias Har = any
    """

  var summary: String {
    switch self {
    case .pcap, .pcapng, .btsnoop: "\(rawValue) files"
    case .packetlogger: "PacketLogger files"
    case .har: "HAR files"
    }
  }

  func interpreter() throws -> Interpreter {
    let library = SpecLibrary([SourceFile(path: "Containers.wire", text: Self.spec)])
    guard let schema = library.compileAll().first else {
      throw OracleFailure("\(library.diagnostics)")
    }
    let name = rawValue.prefix(1).uppercased() + rawValue.dropFirst()
    return try withExtendedLifetime(schema) { Interpreter(try schema.reference(name)) }
  }

  func seeds() throws -> [[UInt8]] {
    switch self {
    case .pcap:
      try Traffic.all().map { WirejigCaptureSupport.pcap($0.frames, linkType: $0.linkType) }
    case .pcapng:
      try Traffic.all().map { WirejigCaptureSupport.pcapng($0.frames, linkType: $0.linkType) }
    case .btsnoop:
      try Traffic.hci().flatMap { frames in [1001, 1002, 2001].map { Self.btsnoop(frames, $0) } }
    case .packetlogger:
      try Traffic.hci().flatMap { [Self.logged($0, little), Self.logged($0, big)] }
    case .har: words(Paste.har)
    }
  }

  static func btsnoop(_ frames: [HCIFrame], _ datalink: Int) -> [UInt8] {
    join(utf8("btsnoop\0"), big(1, 4), big(datalink, 4))
      + frames.flatMap { frame in
        let data = datalink == 1002 ? frame.h4 : frame.packet
        let flags =
          datalink == 2001 ? frame.monitorOpcode : frame.isEvent ? 3 : frame.isReceived ? 1 : 0
        return join(
          big(data.count, 4), big(data.count, 4), big(flags, 4), big(0, 4),
          big(0x00E3_0000_0000_0000, 8), data)
      }
  }

  private static func logged(_ frames: [HCIFrame], _ order: (Int, Int) -> [UInt8]) -> [UInt8] {
    frames.flatMap { frame in
      join(
        order(9 + frame.packet.count, 4), order(1_700_000_000, 4), order(0, 4),
        [frame.isEvent ? 1 : frame.isReceived ? 3 : 2], frame.packet)
    }
  }
}
