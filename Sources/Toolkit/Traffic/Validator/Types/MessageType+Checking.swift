import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigMQTT

extension MessageType {
  /// Whether `check` would have nothing to say of the problems in a payload. False may be wrong.
  @inline(__always)
  func isPlainlyClean(payload bytes: UnsafeRawBufferPointer, _ options: ValidationOptions) -> Bool {
    !isStream && arguments.sender == nil && (!isGuessed || comparison.isDone(with: bytes))
      && mayScreen(options)
      && screen(from: nil)?.passes(bytes) == true
  }

  /// A screen does not look at reserved bits or padding, which only binary types have.
  @inline(__always)
  private func mayScreen(_ options: ValidationOptions) -> Bool {
    !options.isStrict || reference?.type.format != .binary
  }

  /// Checks one layer against the type's spec.
  func check(_ bytes: UnsafeRawBufferPointer, from role: Role?, _ options: ValidationOptions)
    -> Verdict
  {
    var verdict = Verdict(type: self, bytes: bytes)
    var isValid = true
    if !mayScreen(options) || screen(from: role)?.passes(bytes) != true {
      guard
        let decoding = interpreter(from: role)?
          .decode(bytes, detail: .problems, scrutiny: options.scrutiny)
      else { return Verdict(type: self, status: .skipped, bytes: bytes) }
      isValid = decoding.errors.isEmpty
      verdict.add(errors: decoding.errors, warnings: decoding.warnings, options)
    }
    if let senderFault { verdict.add(errors: [senderFault], options) }
    if isGuessed, comparison.isDue(bytes, isValid: isValid, isShown: options.showsEveryMessage),
      let interpreter = interpreter(from: role)
    {
      let values = arguments.values(for: interpreter.reference.type, from: role)
      verdict.alternatives = interpreter.alternatives(
        for: bytes, isValid: isValid, arguments: values)
    }
    return verdict
  }

  /// A view of the packet, if the handwritten codec has nothing to say of it. Nil may be wrong.
  @inline(__always)
  func plainlyCleanView(of bytes: UnsafeRawBufferPointer, from role: Role?) -> MQTT.Packet.View? {
    guard let version = packetVersion, !isGuessed || basis == .inferred,
      let view = try? MQTT.Packet.View(decoding: bytes, version: version, from: role?.sender),
      view.warnings(in: bytes, version: version, from: role?.sender).isEmpty
    else { return nil }
    return view
  }

  /// Checks an MQTT packet, and also returns its view if it has one.
  func check(
    packet bytes: UnsafeRawBufferPointer, version: MQTT.Version, from role: Role?,
    _ options: ValidationOptions
  ) -> (Verdict, MQTT.Packet.View?) {
    let sender = role?.sender
    guard packetVersion != nil else {
      let view = try? MQTT.Packet.View(decoding: bytes, version: version, from: nil)
      return (check(bytes, from: role, options), view)
    }
    var verdict = Verdict(type: self, bytes: bytes)
    var view: MQTT.Packet.View?
    do {
      view = try MQTT.Packet.View(decoding: bytes, version: version, from: sender)
      let warnings = view?.warnings(in: bytes, version: version, from: sender) ?? []
      verdict.add(warnings: warnings, options)
    } catch {
      verdict.add(errors: [error], options)
    }
    // An inferred version was already weighed against the other on every valid packet.
    if isGuessed && (basis != .inferred || view == nil)
      && comparison.isDue(bytes, isValid: view != nil, isShown: options.showsEveryMessage)
    {
      verdict.alternatives = version.alternatives(for: bytes, read: view, from: sender)
    }
    return (verdict, view)
  }
}

extension Role {
  fileprivate var sender: MQTT.Sender { if case .client = self { .client } else { .server } }
}
