import WirejigCapture
import WirejigInterpreter

extension Record {
  /// Reads one of its layers again, as it was checked. Nil if no spec was applied to it.
  func decode(_ layer: Verdict, detail: Interpreter.Detail = .spans, trace: Trace? = nil)
    -> Decoding?
  {
    guard layer.status == .valid || layer.status == .invalid else { return nil }
    return layer.type.interpreter(from: sender(of: layer))?
      .decode(layer.bytes, detail: detail, trace: trace)
  }

  private func sender(of layer: Verdict) -> Role? {
    if layer.type.carriesOthers { return route?.sender }
    return switch channel {
    case .gatt(let access): access.sender
    case .http(let context): context.status == nil ? .client : .server
    case .topic: nil
    case nil: verdict.type.layer == .advertising ? .server : nil
    }
  }
}
