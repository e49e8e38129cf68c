import WirejigCapture
import WirejigCore
import WirejigInterpreter

/// How to check messages, and how much to keep of each.
package struct ValidationOptions {
  /// The type of messages that nothing else names.
  package var type: MessageType?
  /// Each is `CHANNEL=Protocol.Type`.
  package var bindings: [String] = []
  /// Counts a message's warnings as errors. What the capture lost stays a warning.
  package var isStrict = false
  /// Counts a payload with no binding as something that was asked and not done.
  package var demandsBindings = false
  /// The codes of warnings that are not to be reported.
  package var allowed: Set<ErrorCode> = []
  /// Leaves unmasked the paths that records and notes name.
  package var showsSecrets = false
  /// The sink shows clean messages too, so more of them are worth reading in other versions.
  var showsEveryMessage = false
  package var capture = CaptureOptions()

  package init(type: MessageType? = nil) {
    self.type = type
    guard let interpreter = type?.interpreter else { return }
    capture.expects = interpreter.isJSON ? .json : interpreter.isText ? .text : .binary
    if interpreter.reference.type.format == .envelope { capture.expects = .wholeText }
  }

  var scrutiny: Scrutiny {
    var scrutiny = Scrutiny()
    (scrutiny.checksFilling, scrutiny.allowed) = (isStrict, allowed)
    return scrutiny
  }
}
