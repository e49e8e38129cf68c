/// Something to tell the user that is not a message, and never the protocol's fault.
package struct CaptureNotice {
  package enum Kind: Sendable, Equatable {
    /// A message, or a stretch that may have held some, is incomplete.
    case loss(Cause)
    /// A stream cannot be read: it is encrypted, or of a kind that is not supported.
    case skipped
    /// A remark on the input, such as which lines were passed over.
    case note
  }

  package enum Cause: Sendable, CaseIterable {
    /// Frames are missing, or the capture starts or ends inside the message.
    case gap
    case snapLength
    /// The connection was closed inside the message.
    case closed
    /// The file ends inside a record.
    case cutOff
    case damaged
    /// Pasted text leaves part of the value out.
    case shortened
    case overLimit
  }

  package enum Layer: Sendable {
    case file, tls, mqtt, http, att, advertising, port
  }

  package var kind: Kind
  package var layer: Layer
  /// A phrase with no full stop, safe to print.
  package var text: String
  package var place: InputPlace
  package var route: Route?
  /// The start of an incomplete message, where there is one.
  package var bytes = UnsafeRawBufferPointer.empty
  /// Nothing after it was read.
  package var endsReading = false
  /// What was skipped is something that the user gave a key for.
  package var isWanted = false
}

extension CaptureNotice.Cause {
  /// Completes "…, because".
  package var phrase: String {
    switch self {
    case .gap: "the capture lacks the rest"
    case .snapLength: "the snap length cut the frame"
    case .closed: "the connection closed"
    case .cutOff: "the file is cut off"
    case .damaged: "the data is damaged"
    case .shortened: "the text is shortened"
    case .overLimit: "it is past the limit on message size or buffered bytes"
    }
  }
}
