import WirejigCore

/// The logs of Bluetooth tools, whose lines name an attribute beside its value.
final class BluetoothLogs {
  /// What one line of a log holds.
  enum Entry {
    case value(Reading, GATTAccess)
    /// The line is the log's own, but repeats a value or has none.
    case nothing
  }

  private static let longestLine = 1 << 14

  private let output: TextOutput
  private var btmon = BtmonLog()
  private var packetLogger = PacketLoggerLog()
  /// bluetoothctl prints a value again after a read, with no heading.
  private var latestRows: [UInt8] = []

  init(_ output: TextOutput) { self.output = output }

  func read(_ line: Text) -> Match? {
    guard line.count <= Self.longestLine else { return nil }
    let text = line.trimmed
    let isPrompt = text.begins("[") && (text.ends("]>") || text.ends("]#"))
    if isPrompt { return .done }
    if let access = ValueRows.access(inHeading: text) { return rows(of: access, from: []) }
    if line.begins(" "), DumpRow(line) == nil, DumpRow.columns(text)?.hasText == true,
      !btmon.isActive
    {
      return rows(of: nil, from: line)
    }
    guard
      let entry = NRFConnectLog.read(text) ?? Self.gatttool(text) ?? packetLogger.read(text)
        ?? btmon.read(line)
    else { return nil }
    if case .value(let reading, let access) = entry { output.emit(reading, as: .gatt(access)) }
    return .done
  }

  private func rows(of access: GATTAccess?, from line: Text) -> Match {
    let block = ValueRows(output) { [self] bytes in
      let isRepeat = access == nil && bytes == latestRows
      latestRows = access == nil ? [] : bytes
      if !isRepeat { output.emit(.bytes(bytes), as: access.map(Carrier.gatt) ?? .bytes) }
    }
    return .block(block, startingWith: line)
  }

  private static func gatttool(_ line: Text) -> Entry? {
    if let value = line.after("Characteristic value/descriptor:") {
      return .value(HexText.value(value), GATTAccess(operation: .read))
    }
    guard let value = line.after("value:"),
      let handle = line.handle(after: "handle = 0x") ?? line.handle(after: "handle: 0x")
    else { return nil }
    let operation: GATTAccess.Operation =
      line.has("Notification") ? .notification : line.has("Indication") ? .indication : .read
    return .value(HexText.value(value), GATTAccess(operation: operation, handle: handle))
  }
}

extension ArraySlice<UInt8> {
  func handle(after label: String) -> UInt16? {
    number(after: label, radix: 16).flatMap(UInt16.init(exactly:))
  }

  /// The UUID that the text opens with.
  var leadingUUID: WireUUID? {
    WireUUID(logged: prefix(40).prefix { $0.isHexDigit || $0.isOne(of: "-x") }.string)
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
