import WirejigCapture
import WirejigCore

/// Messages with no packet around them: bodies, values from logs, and pasted text.
extension Validator {
  /// Checks a message that comes with its channel but with no packet around it.
  func checkBare(
    _ message: CapturedMessage, on channel: Channel, from role: Role?, mayBeEmpty: Bool = false
  ) {
    guard !mayBeEmpty || !message.bytes.isEmpty else {
      let verdict = Verdict(type: unknownType, status: .skipped, bytes: message.bytes)
      return emit(verdict, for: message, on: channel)
    }
    guard let type = type(of: message.bytes, on: channel) else {
      return emit(unbound(message, "no binding matches"), for: message, on: channel)
    }
    guard !type.isStream else {
      return join(message.bytes, as: type, of: message, on: channel, from: role)
    }
    let verdict = type.check(message.bytes, from: role, options)
    emit(following(verdict, of: message, on: channel, from: role), for: message, on: channel)
    trial.add(verdict, of: message, on: channel, from: role)
  }

  func checkUnnamed(_ message: CapturedMessage) {
    guard let type = options.type else {
      if case .json = message.carrier, let fault = Self.syntaxFault(in: message.bytes) {
        var verdict = Verdict(type: catalog.placeholder("JSON"), bytes: message.bytes)
        verdict.add(errors: [fault], options)
        return emit(verdict, for: message)
      }
      tally.unbound.add(nil)
      return emit(unbound(message, "nothing names its type; use --as"), for: message)
    }
    guard !options.isStream else {
      return join(message.bytes, as: type, of: message, on: nil, from: nil)
    }
    switch type.layer {
    case .mqtt: checkPastedPacket(message, as: type)
    case .att: checkATT(message, as: type, value: GATTValue(inPDU: message.bytes))
    case .advertising: checkAdvertisement(message, as: type)
    case nil: checkPasted(message, as: type)
    }
  }

  /// Reading text by lines takes away the line end that some messages must have.
  private func checkPasted(_ message: CapturedMessage, as type: MessageType) {
    let verdict = type.check(message.bytes, from: nil, options)
    guard options.capture.expects == .text, options.capture.input != .hex,
      message.place.unit == .line,
      verdict.problems.contains(where: { $0.code == .truncated }),
      let line = ["\n", "\r\n", "\r"].map({ Array(message.bytes) + $0.utf8 }).first(where: {
        let fault = type.interpreter?.decode($0, detail: .problems).errors.first
        return fault.map { !$0.needsMoreBytes && $0.offset < message.bytes.count } ?? true
      })
    else {
      trial.add(verdict, of: message, on: nil, from: nil)
      return emit(following(verdict, of: message, on: nil, from: nil), for: message)
    }
    line.withUnsafeBytes {
      emit(
        following(type.check($0, from: nil, options), of: message, on: nil, from: nil), for: message
      )
    }
  }

  private func unbound(_ message: CapturedMessage, _ text: String) -> Verdict {
    Verdict(
      type: unknownType, status: .skipped, bytes: message.bytes,
      problems: [Problem(code: .noBinding, text: text)])
  }

  static func syntaxFault(in bytes: UnsafeRawBufferPointer) -> DecodeError? {
    var input = JSONScanner(bytes)
    do throws(DecodeError) {
      try input.skipValue()
      try input.expectEnd()
      return nil
    } catch {
      return error
    }
  }
}
