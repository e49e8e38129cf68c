import WirejigCapture
import WirejigEngine

extension Record {
  /// What one of its layers was checked with. Nil if no spec was applied to it.
  func interpreter(for layer: Verdict) -> Interpreter? {
    guard layer.status == .valid || layer.status == .invalid else { return nil }
    return layer.type.interpreter(from: sender(of: layer))
  }

  private func sender(of layer: Verdict) -> Role? {
    if layer.type.carriesOthers { return route?.sender }
    return switch channel {
    case .gatt(let access): access.sender
    case .http(let context): context.status == nil ? .client : .server
    case .port(_, let sender): sender
    case .topic: nil
    case nil: verdict.type.layer == .advertising ? .server : nil
    }
  }
}
