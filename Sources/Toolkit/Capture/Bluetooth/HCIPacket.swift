/// An HCI event or ACL packet, however its container marks it. Other kinds hold no messages.
struct HCIPacket {
  enum Kind {
    case event, data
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
  init?(h4 bytes: Bytes, from side: Side?) {
    guard bytes.first == 2 || bytes.first == 4 else { return nil }
    self.init(bytes.first == 2 ? .data : .event, bytes.from(1), from: side)
  }

  /// As BlueZ's monitor labels it.
  init?(monitor bytes: Bytes, opcode: Int?, adapter: Int?) {
    guard let opcode, let adapter, (3...5).contains(opcode) else { return nil }
    self.init(opcode == 3 ? .event : .data, bytes, from: opcode == 4 ? .first : .second)
    self.adapter = adapter
  }
}
