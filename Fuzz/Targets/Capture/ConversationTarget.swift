import WirejigCapture
import WirejigCaptureSupport
import WirejigCompiler
import WirejigCore
import WirejigHarness
import WirejigValidator

/// After a byte that picks the protocol, each two bytes are a message. If the whole connection has no
/// error, neither may a capture that lacks its start, its end or one packet.
final class ConversationTarget: FuzzTarget {
  private static let spec = """
    protocol Pump { byteOrder big }
    binary union Ask: u8 { hello { token: u8 }, read { id: u8, count: u8 }, start { pause: u8 }, stop { token: u8 } }
    binary union Tell: u8 { welcome { _: u8 }, values { id: u8, count: u8 }, sample { number: u8 @range(0...3) } }
    bind tcp(7000) { client: Ask, server: Tell }
    conversation Link {
      Ask.hello expects Tell.welcome within 3 ms
      Ask.read expects Tell.values within 5 ms { match id, require reply.count == request.count }
      Ask.read at most every 2 ms
      Tell.sample counts number
      state fresh { on Ask.hello -> idle { remember token } }
      state idle { on Ask.start -> running { remember pause }, on Ask.hello { remember token } }
      state running { Tell.sample at least every last.pause ms, on Ask.stop -> idle { require token == last.token } }
    }
    """

  private let validator: Validator

  init() throws {
    let library = SpecLibrary([SourceFile(path: "Pump.wire", text: Self.spec)], parent: .builtIn())
    _ = library.compileAll()
    validator = try Validator(Catalog(library), options: ValidationOptions(), into: Discard())
  }

  var dictionary: [[UInt8]] { [] }

  func seeds() -> [[UInt8]] {
    [
      [0, 0, 1, 4, 0, 1, 5, 5, 5, 2, 2, 6, 0, 6, 1, 3, 1],
      [1, 0, 1, 0x82, 1, 1, 1, 0x83, 1, 4, 1, 0x85, 1], [3, 6, 1, 0x87, 1, 0x80, 2, 2, 2],
    ]
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutation.mix(input) {
      input + [UInt8($0.chooser.number(in: 0...255)), UInt8($0.chooser.number(in: 0...7))]
    }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    guard let choice = input.first else { return }
    let isMQTT = choice & 1 == 1
    var talk = Conversation(port: isMQTT ? 1883 : 7000)
    let version: [UInt8] = choice & 2 == 0 ? [] : [0]
    var frames = talk.handshake()
    if isMQTT {
      frames += [
        talk.client(
          version.isEmpty
            ? Packets.connect : [0x10, 14, 0, 4] + utf8("MQTT") + [5, 2, 0, 60, 0, 0, 1, 0x63]),
        talk.server(version.isEmpty ? Packets.connectAck : [0x20, 6, 0, 0, 3, 0x21, 0, 2]),
      ]
    }
    for index in stride(from: 1, to: min(input.count - 1, 48), by: 2) {
      let (isClient, bytes) =
        isMQTT
        ? Self.packet(input[index], id: input[index + 1] % 3 + 1, version)
        : Self.message(input[index], input[index + 1])
      frames.append(isClient ? talk.client(bytes) : talk.server(bytes))
    }
    guard errors(in: frames) == 0 else { return }
    for index in frames.indices {
      for (name, part) in [
        ("start", frames[index...]), ("end", frames[..<index]),
        ("frame", frames[..<index] + frames[(index + 1)...]),
      ] {
        try require(
          errors(in: Array(part)) == 0,
          "without its \(name) at \(index), a healthy connection has an error")
      }
    }
  }

  private func errors(in frames: [[UInt8]]) -> Int {
    validator.validate(bytes: pcap(frames)).tally.invalid
  }

  private static func message(_ kind: UInt8, _ value: UInt8) -> (isClient: Bool, bytes: [UInt8]) {
    let tag = kind % 7
    return (tag < 4, [tag % 4, value & 3] + (tag == 1 || tag == 5 ? [value >> 2 & 1] : []))
  }

  private static func packet(_ kind: UInt8, id: UInt8, _ properties: [UInt8]) -> (
    isClient: Bool, bytes: [UInt8]
  ) {
    let first =
      [0x32, 0x34, 0x40, 0x50, 0x62, 0x70, 0x82, 0x90, 0x3A, 0x3C][Int(kind & 0x7F) % 10] as UInt8
    let body: [UInt8] =
      switch first >> 4 {
      case 3: [0, 1, 0x74, 0, id] + properties
      case 8: [0, id] + properties + [0, 1, 0x74, 2]
      case 9: [0, id] + properties + [2]
      default: [0, id]
      }
    return (first == 0x82 || first != 0x90 && kind < 0x80, [first, UInt8(body.count)] + body)
  }
}

private final class Discard: RecordSink {
  let wantsCleanRecords = false

  func receive(_ record: Record) {}
  func note(_ text: String, at place: InputPlace) {}
}
