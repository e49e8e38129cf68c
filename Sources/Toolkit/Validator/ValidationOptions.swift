import WirejigCapture
import WirejigInterpreter

/// How to check messages, and how much to keep of each.
package struct ValidationOptions {
  /// The type of messages that nothing else names.
  package var type: MessageType?
  /// Each is `CHANNEL=Protocol.Type`.
  package var bindings: [String] = []
  /// Counts a message's warnings as errors. What the capture lost stays a warning.
  package var isStrict = false
  /// Values cost time, so ask for them only if they will be shown.
  package var detail = Interpreter.Detail.problems
  package var capture = CaptureOptions()

  package init(type: MessageType? = nil) {
    self.type = type
    guard let interpreter = type?.interpreter else { return }
    capture.expects = interpreter.isJSON ? .json : interpreter.isText ? .text : .binary
    if interpreter.reference.type.format == .envelope { capture.expects = .wholeText }
  }
}
