import WirejigCapture
import WirejigEngine

extension Record {
  /// What one of its layers was checked with. Nil if no spec was applied to it.
  func interpreter(for layer: Verdict) -> Interpreter? {
    guard layer.status == .valid || layer.status == .invalid else { return nil }
    return layer.interpreter ?? layer.type.interpreter(from: sender(of: layer))
  }

  /// By the capture, or else by the one peer that sends its type.
  package var sender: Role? {
    let peers =
      verdict.type.version == nil || verdict.type.carriesOthers
      ? [] : verdict.type.reference?.type.senders ?? []
    return route?.sender ?? sender(of: verdict) ?? (peers.count == 1 ? Role(peer: peers[0]) : nil)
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
