import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigMQTT

/// One fault in a message, or one thing that kept it from being checked.
package struct Problem: CustomStringConvertible {
  package enum Severity: String {
    case error, warning
  }

  package var code: ErrorCode
  package var severity = Severity.warning
  package var path = ""
  /// Nil where no one byte is at fault.
  package var offset: Int?
  package var text: String
  package var rule: String?

  /// The cause with the clause that it breaks.
  package var cause: String { rule.map { "\(text) (\($0))" } ?? text }

  package var description: String {
    let place = [path.isEmpty ? nil : path, offset.map { "offset \($0)" }].compactMap { $0 }
    return (place.isEmpty ? "" : place.joined(separator: " at ") + ": ") + "\(cause) [\(code)]"
  }
}

extension Problem {
  package init(_ error: DecodeError, _ severity: Severity) {
    self.init(
      code: error.code, severity: severity, path: error.path, offset: error.offset,
      text: error.message, rule: error.rule)
  }
}

extension ErrorCode {
  /// Nothing says which type the message has.
  package static var noBinding: Self { Self(rawValue: "no-binding") }
  /// Bytes of a stream that belong to no message.
  package static var junk: Self { Self(rawValue: "junk") }
  static var unreadable: Self { Self(rawValue: "unreadable") }
  static var packetIDInUse: Self { Self(rawValue: "packet-id-in-use") }
  static var unknownPacketID: Self { Self(rawValue: "unknown-packet-id") }
  static var unknownAlias: Self { Self(rawValue: "unknown-alias") }

  /// All that a warning can have, for `--allow`.
  package static var ofWarnings: [Self] {
    [
      .undeclaredKey, .misplacedKey, .nullValue, .unknownValue, .trailingBytes, .reservedInUse,
      .outOfRange, .invalidFormat, .invalidUTF8, .invalidTopic, .wrongSender, .wrongConstant,
      .conflictingFields, .lengthMismatch, .missingField, .unknownAlias, .noBinding, .unreadable,
      .junk, .noReply, .wrongReply, .silence, .tooOften, .outOfOrder, .outOfSequence, .brokenRule,
    ] + CaptureNotice.Cause.allCases.map(Self.init)
  }

  init(_ cause: CaptureNotice.Cause) {
    let name =
      switch cause {
      case .gap: "capture-gap"
      case .snapLength: "snap-length"
      case .closed: "connection-closed"
      case .cutOff: "cut-off"
      case .damaged: "damaged"
      case .shortened: "shortened"
      case .overLimit: "over-limit"
      }
    self.init(rawValue: name)
  }
}
