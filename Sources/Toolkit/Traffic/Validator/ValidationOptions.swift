import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigEngine

/// How to check messages, and how much to keep of each.
package struct ValidationOptions {
  /// The type of messages that nothing else names.
  package var type: MessageType?
  /// Each is `CHANNEL=Protocol.Type`.
  package var bindings: [String] = []
  /// The channels of `type` and of `bindings` are streams.
  package var isStream = false
  /// Nil unless the user gave one.
  package var keyLog: KeyLog?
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
    capture.expects = type?.interpreter?.expectation ?? .anything
    capture.expectsAdvertising = type?.layer == .advertising
  }

  var scrutiny: Scrutiny {
    var scrutiny = Scrutiny()
    (scrutiny.checksFilling, scrutiny.allowed) = (isStrict, allowed)
    return scrutiny
  }
}

extension Interpreter {
  var expectation: CaptureOptions.Expectation {
    reference.type.format == .envelope ? .wholeText : isJSON ? .json : isText ? .text : .binary
  }
}

extension BinaryType {
  /// Whether it is text, or a struct of nothing but text.
  var holdsOnlyText: Bool {
    var (pending, seen) = ([self], Set<ObjectIdentifier>())
    while let type = pending.popLast() {
      guard !type.isText else { continue }
      guard case .named(let reference, _) = type else { return false }
      guard seen.insert(ObjectIdentifier(reference.layout)).inserted else { continue }
      switch reference.layout.body {
      case .binaryAlias(let inner): pending.append(inner)
      case .binaryStruct(let structure): pending += structure.fields.map(\.type)
      default: return false
      }
    }
    return true
  }
}
