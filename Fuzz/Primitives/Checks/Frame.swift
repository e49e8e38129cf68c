import WirejigCore
import WirejigZlib

/// A handwritten message, for the code that Core gives to all: `A5 5A`, a length, a payload, and zlib's CRC-32 of those.
struct Frame: SelfDelimitingMessage {
  enum Version: DefaultingWireVersion {
    case only

    static var `default`: Self { .only }
    // swift-format-ignore: NoLeadingUnderscores, AlwaysUseLowerCamelCase
    static var _coreRevision2: Void { () }
    var description: String { "only" }
  }

  struct View: WireView {
    let payload: UnsafeRawBufferPointer

    init(parsing input: inout ByteReader, version: Version) throws(DecodeError) {
      let start = input.offset
      try input.expect(Frame.syncWord(version: version))
      payload = try input.bytes(count: Int(input.byte()))
      let sum = Frame.checksum(Array(input.bytes(from: start, to: input.offset)))
      guard try input.bytes(count: 4).elementsEqual(sum) else {
        throw DecodeError(.badChecksum, at: start, expected: "one checksum", found: "another")
      }
    }
  }

  let payload: [UInt8]

  init(payload: [UInt8]) { self.payload = Array(payload.prefix(255)) }

  init(_ view: View) { payload = Array(view.payload) }

  static var maximumSize: Int { 262 }

  static func syncWord(version: Version) -> [UInt8] { [0xA5, 0x5A] }

  var bytes: [UInt8] {
    let head = [0xA5, 0x5A, UInt8(payload.count)] + payload
    return head + Self.checksum(head)
  }

  func write(to output: inout ByteWriter, version: Version) { output.bytes(bytes) }

  private static func checksum(_ bytes: [UInt8]) -> [UInt8] {
    let sum = crc32(0, bytes, UInt32(bytes.count))
    return (0..<4).map { UInt8(sum >> (8 * $0) & 255) }
  }
}
