/// What the handshake of a connection says about its keys. A new one may start inside TLS 1.2.
struct TLSHandshake {
  /// The start of a message, and how much of it is yet to come.
  private struct Message {
    var bytes: [UInt8] = []
    var unwanted = 0
  }

  /// All that is read of a message lies in so many bytes.
  private static let keptSize = 512
  private static let (clientHello, serverHello, encryptedExtensions) = (1, 2, 8)
  private static let earlyDataExtension = 42
  /// The start of the "random" number of a server that asks for another ClientHello.
  private static let retryMark: UInt64 = 0xCF21_AD74_E59A_6111

  private(set) var client: Side?
  private(set) var clientRandom: [UInt8]?
  private(set) var answer: (random: [UInt8], suiteNumber: Int)?
  private(set) var suite: CipherSuite?
  private(set) var acceptsEarlyData = false
  private var messages = Sides { _ in Message() }

  mutating func add(_ content: Bytes, from side: Side) {
    var (rest, message) = (content, messages[side])
    while !rest.isEmpty {
      if message.unwanted > 0 {
        (rest, message.unwanted) = (
          rest.from(message.unwanted), max(0, message.unwanted - rest.count)
        )
        continue
      }
      func size() -> Int? {
        message.bytes.withUnsafeBytes { $0.uint32(0, .big) }.map { 4 + $0 & 0xFF_FFFF }
      }
      let wanted = min(size() ?? 4, Self.keptSize) - message.bytes.count
      message.bytes += rest.upTo(wanted)
      rest = rest.from(wanted)
      guard let size = size(), message.bytes.count == min(size, Self.keptSize) else { continue }
      message.bytes.withUnsafeBytes { read($0.from(4), type: Int($0[0]), from: side) }
      message = Message(unwanted: size - message.bytes.count)
    }
    messages[side] = message
  }

  mutating func interrupt(_ side: Side) { messages[side] = Message() }

  private mutating func read(_ body: Bytes, type: Int, from side: Side) {
    let random = body.exactly(32, at: 2).map(Array.init)
    switch type {
    case Self.clientHello where client != side.other && random != nil:
      // A capture may hold the answer first.
      if clientRandom != nil && clientRandom != random { answer = nil }
      (client, clientRandom) = (side, random)
    case Self.serverHello
    where client != side && answer == nil && body.uint64(2, .big) != Self.retryMark:
      guard let random, let session = body.uint8(34), let number = body.uint16(35 + session, .big)
      else { return }
      (answer, suite) = ((random, number), CipherSuite(number: number))
    case Self.encryptedExtensions where client != side:
      var rest = body.from(2)
      while let kind = rest.uint16(0, .big), let size = rest.uint16(2, .big) {
        if kind == Self.earlyDataExtension { acceptsEarlyData = true }
        rest = rest.from(4 + size)
      }
    default: break
    }
  }
}
