/// An HCI packet, however its container marks it. A record that holds none is a line of a log.
struct HCIPacket {
  enum Kind: Equatable {
    case event, data
    /// Such packets hold no messages.
    case other(UncheckedFrame)
  }

  var kind: Kind
  var bytes: Bytes
  /// First for the host, second for the controller; nil if the container does not say.
  var side: Side?
  var adapter = 0

  init(_ kind: Kind, _ bytes: Bytes, from side: Side?) {
    (self.kind, self.bytes, self.side) = (kind, bytes, side)
  }

  /// After a UART type byte.
  init(h4 bytes: Bytes, from side: Side?) {
    let kind: Kind =
      switch bytes.first {
      case 1: .other(.command)
      case 2: .data
      case 3: .other(.classic)
      case 4: .event
      case 5: .other(.isochronous)
      case nil: .other(.incomplete)
      default: .other(.vendorDebug)
      }
    self.init(kind, bytes.from(1), from: side)
  }

  /// As BlueZ's monitor labels it.
  init?(monitor bytes: Bytes, opcode: Int?, adapter: Int?) {
    let kind: Kind
    switch opcode {
    case 2: kind = .other(.command)
    case 3: kind = .event
    case 4, 5: kind = .data
    case 6, 7: kind = .other(.classic)
    case 11: kind = .other(.vendorDebug)
    case 18, 19: kind = .other(.isochronous)
    default: return nil
    }
    self.init(kind, bytes, from: opcode == 4 ? .first : .second)
    self.adapter = adapter ?? 0
  }
}
