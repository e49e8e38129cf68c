/// What Wireshark took out of a frame, or out of TLS, with tags that say where it was.
struct ExportedPDU {
  static let linkType = 252

  /// The protocol of the payload, if it is named.
  private(set) var dissector = ""
  private(set) var transport: NetworkPort.Transport?
  /// The sender's is the first. They are the same if the tags do not tell them.
  private(set) var sockets: SocketPair
  private(set) var payload: Bytes

  init?(_ frame: Bytes) {
    let nowhere = Socket(address: IPAddress(high: 0, low: 0), port: 0)
    (sockets, payload) = (SocketPair(one: nowhere, other: nowhere), frame)
    while let tag = payload.uint16(0, .big), let size = payload.uint16(2, .big),
      let value = payload.exactly(size, at: 4)
    {
      payload = payload.from(4 + size)
      let number = value.uint32(0, .big) ?? 0
      let address = IPAddress(value) ?? IPAddress(high: 0, low: 0xFFFF << 32 | UInt64(number))
      switch tag {
      case 0: return
      case 12: dissector = String(decoding: value.upTo(32).prefix { $0 != 0 }, as: UTF8.self)
      case 20, 22: sockets.one.address = address
      case 21, 23: sockets.other.address = address
      case 24: transport = [2: .tcp, 3: .udp][number]
      case 25: sockets.one.port = UInt16(truncatingIfNeeded: number)
      case 26: sockets.other.port = UInt16(truncatingIfNeeded: number)
      default: break
      }
    }
    return nil
  }
}
