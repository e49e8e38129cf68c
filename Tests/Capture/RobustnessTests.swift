import Foundation
import Testing
import WirejigArchive
import WirejigCapture
import WirejigCaptureSupport
import WirejigTestSupport

struct RobustnessTests {
  static let texts = (Paste.all.map(\.text) + [Paste.har, JSONTextTests.pretty]).map(utf8)

  static let sharedNames = [
    "mqtt-v5.pcapng", "mqtt-websocket.pcap", "mqtt-split.pcap", "mqtt-starts-mid-connection.pcap",
    "mqtt-ipv6-sll2-nanosecond.pcap", "ble-wearable-fragmented.btsnoop", "ble-wearable-h4.pcap",
    "ble-wearable-link-layer.pcap", "ble-wearable-little-endian.pklg",
  ]

  @Test func textSurvivesDamageAndAnyChunking() {
    for text in Self.texts { exercise(text, rounds: 40) }
    exercise(Self.texts.flatMap { $0 + [0x0A] }, rounds: 20)
    exercise("\u{FEFF}a/b {\"c\":\"😀\"}\n0102".utf16.flatMap { little(Int($0), 2) }, rounds: 40)
  }

  @Test func capturesSurviveDamageAndAnyChunking() throws {
    let http = [UInt8](try Data(contentsOf: URL(fileURLWithPath: HTTPTests.loopback)))
    var talk = Conversation()
    let stream = (0..<9).flatMap { Packets.publish("\($0)") + Packets.ping }
    let mqtt = pcap(talk.connect() + stream.pieces(of: 13).map { talk.client($0) } + talk.close())
    for file in [http, mqtt, Gzip.compress(mqtt)] { exercise(file, rounds: 200) }
  }

  @Test(.enabled(if: Inputs.usesShared), arguments: sharedNames)
  func recordedCapturesSurviveDamageAndAnyChunking(_ name: String) throws {
    exercise(try Inputs.sharedBytes("data/recorded/\(name)"), rounds: 25)
  }

  private func exercise(_ original: [UInt8], rounds: Int) {
    var random = SeededGenerator(seed: UInt64(original.count))
    for round in 0..<rounds {
      var bytes = original
      for _ in 0..<round % 5 { bytes = random.mutate(bytes) }
      if round % 3 == 1 { bytes.removeLast(Int.random(in: 0...bytes.count, using: &random)) }
      let options = CaptureOptions(
        input: round % 7 == 6
          ? CaptureOptions.Input.allCases.randomElement(using: &random) ?? .auto : .auto,
        expects: CaptureOptions.Expectation.allCases[round % 4])
      let whole = Recording(bytes, options)
      let size = round == 0 ? 1 : Int.random(in: 1...200, using: &random)
      let chunked = Recording().read(PieceSource(bytes, size: size), options)
      #expect(whole.matches(chunked), "round \(round) of \(original.count) bytes")
    }
  }
}
