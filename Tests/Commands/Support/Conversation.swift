import WirejigCore

/// Makes a raw-IP pcap of one TCP connection, with one segment for each turn.
struct Conversation {
  enum Turn {
    case client([UInt8])
    case server([UInt8])
    /// In seconds.
    case wait(Int)
    case close

    static func client(hex: String) -> Self { .client(Hex.bytes(hex) ?? []) }
    static func server(hex: String) -> Self { .server(Hex.bytes(hex) ?? []) }
  }

  static let header = Hex.bytes("a1b2c3d4 0002 0004 00000000 00000000 0000ffff 00000065") ?? []

  private(set) var frames: [[UInt8]] = []
  private var seconds = 1_700_000_000
  private var sequence = [1000, 5000]
  private let ports: [Int]

  init(port: Int = 1883, hasHandshake: Bool = true, _ turns: [Turn]) {
    ports = [40000, port]
    if hasHandshake {
      add([], from: 0, flags: 0x02)
      add([], from: 1, flags: 0x12)
    }
    for turn in turns {
      switch turn {
      case .client(let data): add(data, from: 0, flags: 0x18)
      case .server(let data): add(data, from: 1, flags: 0x18)
      case .wait(let more): seconds += more
      case .close: for side in [1, 0] { add([], from: side, flags: 0x11) }
      }
    }
  }

  var bytes: [UInt8] { Self.header + frames.joined() }

  private mutating func add(_ data: [UInt8], from side: Int, flags: Int) {
    let (size, other) = (40 + data.count, 1 - side)
    var bytes: [UInt8] = []
    let record = [(seconds, 4), (0, 4), (size, 4), (size, 4)]
    let ip = [(0x4500, 2), (size, 2), (0, 4), (0x4006, 2), (0, 2)]
    let hosts = [(0x0A00_0001 + side, 4), (0x0A00_0001 + other, 4)]
    let tcp = [(ports[side], 2), (ports[other], 2), (sequence[side], 4), (sequence[other], 4)]
    for (value, width) in record + ip + hosts + tcp + [(0x5000 + flags, 2), (0xFFFF, 2), (0, 4)] {
      bytes += (0..<width).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }
    frames.append(bytes + data)
    sequence[side] += data.count + (flags & 0x03 == 0 ? 0 : 1)
  }
}

/// A PUBLISH at QoS 0, of less than 128 bytes.
func publish(_ topic: String, _ payload: String, properties: [UInt8]? = nil, retain: Bool = false)
  -> [UInt8]
{
  let block = properties.map { [UInt8($0.count)] + $0 } ?? []
  let body = [0, UInt8(topic.utf8.count)] + Array(topic.utf8) + block + Array(payload.utf8)
  return [retain ? 0x31 : 0x30, UInt8(body.count)] + body
}
