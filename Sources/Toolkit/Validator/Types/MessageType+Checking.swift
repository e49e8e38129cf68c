import WirejigCapture
import WirejigCore
import WirejigInterpreter
import WirejigMQTT

extension MessageType {
  /// Whether `check` would have nothing to say of the problems in a payload. False may be wrong.
  @inline(__always)
  func isPlainlyClean(payload bytes: UnsafeRawBufferPointer) -> Bool {
    arguments.sender == nil && (!isGuessed || comparison.isDone(with: bytes))
      && screen(from: nil)?.passes(bytes) == true
  }

  /// Checks one layer against the type's spec.
  func check(_ bytes: UnsafeRawBufferPointer, from role: Role?, _ options: ValidationOptions)
    -> Verdict
  {
    var verdict = Verdict(type: self, bytes: bytes)
    var isValid = true
    if options.detail > .problems || screen(from: role)?.passes(bytes) != true {
      guard let decoding = interpreter(from: role)?.decode(bytes, detail: options.detail) else {
        return Verdict(type: self, status: .skipped, bytes: bytes)
      }
      (verdict.value, isValid) = (decoding.value, decoding.errors.isEmpty)
      verdict.add(errors: decoding.errors, warnings: decoding.warnings, isStrict: options.isStrict)
    }
    if let senderFault { verdict.add(errors: [senderFault], isStrict: options.isStrict) }
    if isGuessed, comparison.isDue(bytes, isValid: isValid, options.detail),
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
      verdict.add(warnings: warnings, isStrict: options.isStrict)
    } catch {
      verdict.add(errors: [error], isStrict: options.isStrict)
    }
    if options.detail > .problems, view != nil {
      verdict.value = interpreter(from: role)?.decode(bytes).value
    }
    // An inferred version was already weighed against the other on every valid packet.
    if isGuessed && (basis != .inferred || view == nil)
      && comparison.isDue(bytes, isValid: view != nil, options.detail)
    {
      verdict.alternatives = version.alternatives(for: bytes, read: view, from: sender)
    }
    return (verdict, view)
  }
}

extension Role {
  fileprivate var sender: MQTT.Sender { if case .client = self { .client } else { .server } }
}
