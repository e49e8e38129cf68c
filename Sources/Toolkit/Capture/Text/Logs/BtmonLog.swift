import WirejigCore

/// btmon's text: a heading for each packet, with its fields indented below.
struct BtmonLog {
  private static let headings = ["> ", "< ", "@ ", "= ", "* "]

  /// The lines belong to a packet.
  private(set) var isActive = false
  private var pdu: (opcode: Int?, length: Int?)
  private var handle: UInt16?
  private var uuid: WireUUID?

  mutating func read(_ line: Text) -> BluetoothLogs.Entry? {
    let text = line.trimmed
    if text.begins("ATT: ") {
      isActive = true
      pdu = (text.number(after: "(0x", radix: 16), text.number(after: ") len "))
      // A Read Response keeps the handle of its request.
      if pdu.opcode != 0x0B { (handle, uuid) = (nil, nil) }
      return .nothing
    }
    if Self.isHeading(text) {
      (isActive, pdu) = (true, (nil, nil))
      return .nothing
    }
    guard isActive else { return nil }
    if text.begins("Handle: 0x") && pdu.opcode != nil {
      handle = text.handle(after: "Handle: 0x")
      uuid = text.after("Type: ")?.after("(")?.leadingUUID
    } else if ["Data:", "Data[", "Value:", "Value["].contains(where: text.begins),
      let operation = GATTAccess.Operation(opcode: pdu.opcode), let value = text.after(":")
    {
      let count = pdu.length.map { operation == .read ? $0 : max(0, $0 - 2) }
      pdu = (nil, nil)
      return .value(
        HexText.value(value).expecting(count: count),
        GATTAccess(operation: operation, handle: handle, uuid: uuid))
    } else if line.first?.isBlank != true {
      isActive = false
      return nil
    }
    return .nothing
  }

  private static func isHeading(_ line: Text) -> Bool {
    let kinds = [
      "ACL Data", "HCI ", "MGMT ", "LE-ACL", "New Index", "Open Index", "Index Info", "Note:",
    ]
    return headings.contains { mark in
      line.prefix(32).after(mark) != nil && kinds.contains(where: (line.after(mark) ?? []).begins)
    }
  }
}
