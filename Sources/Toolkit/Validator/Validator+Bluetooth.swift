import WirejigCapture
import WirejigCore

extension Validator {
  func checkATT(_ message: CapturedMessage, as type: MessageType, value: GATTValue?) {
    let verdict = type.check(message.bytes, from: message.route?.sender, options)
    guard let value else { return emit(verdict, for: message) }
    let channel = Channel.gatt(value.access)
    let payload = check(payload: value.bytes, on: channel, from: value.access.sender)
    emit(verdict, for: message, on: channel, payloads: payload.map { [$0] } ?? [])
  }

  func checkAdvertisement(_ message: CapturedMessage, as type: MessageType) {
    var payloads: [Verdict] = []
    var input = ByteReader(message.bytes)
    while let length = try? input.byte(), let bytes = try? input.bytes(count: Int(length)) {
      var structure = ByteReader(bytes)
      guard let bound = try? boundType(of: &structure) else { continue }
      payloads.append(bound.check(structure.rest(), from: .server, options))
    }
    emit(type.check(message.bytes, from: nil, options), for: message, payloads: payloads)
  }

  /// Reads the head of an AD structure, up to where manufacturer or service data starts.
  private func boundType(of input: inout ByteReader) throws(DecodeError) -> MessageType? {
    let service: WireUUID
    switch try input.byte() {
    case 0xFF:
      let company = try input.integer(UInt16.self, .little)
      return binder.type(company: company) ?? unbound("company:\(company.handleName)")
    case 0x16: service = WireUUID(assignedNumber: UInt32(try input.integer(UInt16.self, .little)))
    case 0x20: service = WireUUID(assignedNumber: try input.integer(UInt32.self, .little))
    case 0x21: service = try input.uuid(.little)
    default: return nil
    }
    return binder.type(service: service) ?? unbound(service.shortName)
  }

  /// Other people's devices fill the air, so their data is counted only if a flag looks for some.
  private func unbound(_ channel: @autoclosure () -> String) -> MessageType? {
    if options.type?.carriesOthers == false || !options.bindings.isEmpty {
      tally.unbound.add(advertised: channel())
    }
    return nil
  }
}

extension GATTValue {
  /// The value in a pasted PDU, if that names its handle.
  init?(inPDU bytes: UnsafeRawBufferPointer) {
    let operations: [UInt8: GATTAccess.Operation] = [
      0x12: .write, 0x52: .write, 0x1B: .notification, 0x1D: .indication,
    ]
    var input = ByteReader(bytes)
    guard let opcode = try? input.byte(), let operation = operations[opcode],
      let handle = try? input.integer(UInt16.self, .little)
    else { return nil }
    self.init(bytes: input.rest(), access: GATTAccess(operation: operation, handle: handle))
  }
}
