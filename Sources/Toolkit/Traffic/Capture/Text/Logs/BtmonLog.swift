import WirejigCore

/// btmon's text: a heading for each packet, with its fields indented below.
struct BtmonLog {
  private static let headings = ["> ", "< ", "@ ", "= ", "* "]

  private enum Packet {
    case att(opcode: Int?, length: Int?)
    /// The older report shows no bytes but those of manufacturer and service data.
    case advertising
    case other
  }

  private var packet: Packet?
  private var handle: UInt16?
  private var uuid: WireUUID?

  mutating func read(_ line: Text, _ log: LogReader) -> Match? {
    let text = line.trimmed
    if log.isAwaitingValue, let match = log.read(line) { return match }
    if text.begins("ATT: ") {
      let opcode = text.number(after: "(0x", radix: 16)
      packet = .att(opcode: opcode, length: text.number(after: ") len "))
      // A Read Response keeps the handle of its request.
      if opcode != 0x0B { (handle, uuid) = (nil, nil) }
    } else if Self.isHeading(text) {
      packet = .other
    } else if packet == nil {
      return nil
    } else if text.begins("LE ") && text.has(" Advertising Report (") {
      packet = .advertising
    } else if let match = field(text, log) {
      return match
    } else if line.first?.isBlank != true && !text.begins("Handle: ") {
      packet = nil
      return nil
    }
    return log.output.passOverDetail()
  }

  private mutating func field(_ text: Text, _ log: LogReader) -> Match? {
    switch packet {
    case .att where text.begins("Handle: 0x"):
      handle = text.handle(after: "Handle: 0x")
      uuid = text.after("Type: ")?.after("(").flatMap { WireUUID(logged: $0.before(")").string) }
    case .att(let opcode, let length)
    where ["Data:", "Data[", "Value:", "Value["].contains(where: text.begins):
      guard let operation = GATTAccess.Operation(opcode: opcode), let value = text.after(":") else {
        break
      }
      let count = length.map { operation == .read ? $0 : max(0, $0 - 2) }
      let subject = Subject(
        carrier: .gatt(GATTAccess(operation: operation, handle: handle, uuid: uuid)), count: count)
      packet = .other
      guard value.isEmpty else { return log.output.emit(HexText.value(value), about: subject) }
      log.expect(subject)
    case .advertising where text.begins("Data length: 0x"):
      guard let count = text.number(after: "0x", radix: 16), count > 0 else { break }
      log.expect(Subject(carrier: .advertising(isScanResponse: false), count: count))
      packet = .other
    // What follows Apple's type is not the data as it was sent.
    case .advertising where text.begins("Company: Apple") || text.begins("Data status: Incomplete"):
      packet = .other
    case .advertising
    where ["Company: ", "Service Data", "Data:", "Data["].contains(where: text.begins)
      || text.dropFirst(2).begins(" "):
      return log.read(text)
    default: break
    }
    return nil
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

extension GATTAccess.Operation {
  /// For the ATT opcodes whose PDU holds one whole value.
  init?(opcode: Int?) {
    switch opcode {
    case 0x0B: self = .read
    case 0x12, 0x52: self = .write
    case 0x1B: self = .notification
    case 0x1D: self = .indication
    default: return nil
    }
  }
}
