import WirejigCore

/// PacketLogger's text export.
struct PacketLoggerLog {
  private static let kinds: [(name: String, opcode: Int)] = [
    ("Handle Value Notification", 0x1B), ("Handle Value Indication", 0x1D), ("Write Request", 0x12),
    ("Write Command", 0x52), ("Read Response", 0x0B),
  ]
  private static let otherColumns = [
    "HCI Command", "HCI Event", "L2CAP Send", "L2CAP Receive", "ACL Send", "ACL Receive",
    "SMP Send", "SMP Receive",
  ]

  private var readHandle: UInt16?
  /// The lines that are indented below a row only take it apart.
  private var isBelowRow = false

  mutating func read(_ line: Text, _ output: TextOutput) -> Match? {
    guard let rest = line.after("ATT Receive") ?? line.after("ATT Send") else {
      let isRow =
        line.has(":") && Self.otherColumns.contains { line.after($0)?.first?.isBlank == true }
      isBelowRow = isRow || isBelowRow && line.first?.isBlank == true
      return isBelowRow ? output.passOverDetail() : nil
    }
    isBelowRow = true
    let handle = rest.handle(after: "Handle:0x") ?? rest.handle(after: "Handle: 0x")
    if rest.has("Read Request") { readHandle = handle }
    guard !rest.has("Prepare"), !rest.has("Execute"),
      let opcode = Self.kinds.first(where: { rest.has($0.name) })?.opcode,
      let operation = GATTAccess.Operation(opcode: opcode), let tail = rest.after("Value:")?.trimmed
    else { return output.passOverDetail() }

    let shown = tail.before("  ").before("\t")
    var reading = HexText.value(shown)
    if shown.hasEllipsis, case .bytes(let packet) = HexText.read(tail.dropFirst(shown.count)),
      let value = packet.withUnsafeBytes({ Self.value(inACL: $0, opcode: opcode) })
    {
      reading = .bytes(value)
    }
    let uuid = rest.after("Handle:")?.before("Value:").after(" - ")?.before(" - ")
    let access = GATTAccess(
      operation: operation, handle: handle ?? (operation == .read ? readHandle : nil),
      uuid: uuid.flatMap { WireUUID(logged: $0.string) })
    return output.emit(reading, about: Subject(carrier: .gatt(access)))
  }

  /// The raw packet at the end of a line has all of a value that the summary cuts short.
  private static func value(inACL packet: Bytes, opcode: Int) -> [UInt8]? {
    guard let length = packet.uint16(4, .little), let pdu = packet.exactly(length, at: 8),
      pdu.uint8(0) == opcode
    else { return nil }
    return Array(pdu.from(opcode == 0x0B ? 1 : 3))
  }
}
