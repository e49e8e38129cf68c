import WirejigCapture
import WirejigCore

extension Validator {
  func checkATT(_ message: CapturedMessage, as type: MessageType, value: GATTValue?) {
    var verdict = type.check(message.bytes, from: message.route?.sender, options)
    if message.bytes.first == 0x21, let fault = Self.needlessCut(in: message.bytes) {
      verdict.add(errors: [fault], options)
    }
    guard let value else { return emit(verdict, for: message) }
    emit(
      verdict, for: message, carrying: value.bytes, on: .gatt(value.access),
      from: value.access.sender)
  }

  /// Only the MTU may cut a value of a Read Multiple Variable Response, and no MTU is below 23.
  private static func needlessCut(in pdu: UnsafeRawBufferPointer) -> DecodeError? {
    var input = ByteReader(pdu)
    do throws(DecodeError) {
      try input.skip(1)
      while !input.isAtEnd { try input.skip(Int(input.integer(UInt16.self, .little))) }
      return nil
    } catch {
      return pdu.count < 23 ? error.within(path: "readMultipleVariableResponse.values") : nil
    }
  }

  func checkAdvertisement(_ message: CapturedMessage, as type: MessageType) {
    var payloads: [Verdict] = []
    var input = ByteReader(message.bytes)
    var (whole, terminator) = (0, Int.max)
    while let length = try? input.byte(), let bytes = try? input.bytes(count: Int(length)) {
      // Pasted text may hold a scan response after the zeros.
      if length == 0, case .advertising = message.carrier { terminator = min(terminator, whole) }
      whole = input.offset
      var structure = ByteReader(bytes)
      guard let bound = try? boundType(of: &structure) else { continue }
      payloads.append(bound.check(structure.rest(), from: .server, options))
    }
    var verdict = type.check(message.bytes, from: nil, options)
    if !verdict.problems.isEmpty { weighAsScannersDo(&verdict, terminator: terminator) }
    if whole < message.bytes.count { verdict.soundBytes = whole }
    emit(verdict, for: message, payloads: payloads)
  }

  /// A scanner loses or misreads a structure that is too short for its type, so that is an error
  /// although the others are read. Flags may be empty, and nothing after a length of zero is read.
  private func weighAsScannersDo(_ verdict: inout Verdict, terminator: Int) {
    verdict.problems.removeAll {
      $0.code == .lengthMismatch && $0.path.hasPrefix("structures.flags")
    }
    for (index, problem) in verdict.problems.enumerated() {
      if problem.offset ?? 0 > terminator {
        verdict.problems[index].severity = options.isStrict ? .error : .warning
      } else if problem.code == .lengthMismatch {
        verdict.problems[index].severity = .error
      }
    }
    verdict.status = verdict.problems.contains { $0.severity == .error } ? .invalid : .valid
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
