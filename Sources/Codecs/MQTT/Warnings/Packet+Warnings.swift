import WirejigCore

extension MQTT.Packet.View {
  /// What this valid packet does that some receivers refuse, in the order of its bytes.
  /// - Parameter bytes: The buffer that this view points into, from the packet's first byte on.
  package func warnings(
    in bytes: UnsafeRawBufferPointer, version: MQTT.Version, from sender: MQTT.Sender? = nil
  ) -> [DecodeError] {
    var review = MQTT.Review(of: bytes, type: type, version: version, sender: sender)
    review.remainingLength()
    switch self {
    case .connect(let view):
      review.connect(view)
    case .connectAck(let view):
      review.properties(view.propertyBytes)
      review.authentication(view)
    case .publish(let view):
      review.text(view.topic, "topic")
      guard !view.propertyBytes.isEmpty else { break }
      review.properties(view.propertyBytes)
      review.payload(view.payload, described: view.properties, "payload")
    case .publishAck(let view), .publishReceived(let view), .publishRelease(let view),
      .publishComplete(let view):
      review.status(view.status, at: review.bodyStart + 2)
    case .subscribe(let view):
      review.properties(view.propertyBytes)
      for (index, subscription) in view.subscriptions.enumerated() {
        review.text(subscription.filter, "subscriptions[\(index)].filter")
      }
    case .unsubscribe(let view):
      review.properties(view.propertyBytes)
      for (index, filter) in view.filters.enumerated() { review.text(filter, "filters[\(index)]") }
    case .subscribeAck(let view), .unsubscribeAck(let view):
      review.properties(view.propertyBytes)
    case .disconnect(let view), .auth(let view):
      review.status(view, at: review.bodyStart)
    case .pingRequest, .pingResponse:
      break
    }
    return review.warnings
  }
}
