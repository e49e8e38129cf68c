/// Takes what a reader finds. Bytes in an event are valid only during the call.
package protocol CaptureConsumer: AnyObject {
  func receive(_ message: CapturedMessage)
  func receive(_ notice: CaptureNotice)
  /// No more events will name this connection, so its state can go.
  /// - Parameter place: Where it was last seen open, if that is after its last message.
  func connectionEnded(_ connection: Int, at place: InputPlace?)
  /// One direction of a bound TCP connection has no more bytes.
  func streamEnded(_ route: Route, _ cause: CaptureNotice.Cause)
  /// What follows is a capture of its own inside an archive. The name is not yet safe to print.
  func memberBegan(_ name: String)
  /// Nil if nothing is bound to the port.
  func use(of port: NetworkPort) -> NetworkPort.Use?
  /// How many messages of the type that the user named plainly lie in a stream's bytes, up to a few dozen.
  func countMessages(inStream bytes: UnsafeRawBufferPointer) -> Int
  /// Asked before each read of the source, after a signal, and a few times a second while a pipe
  /// is idle. This is the time to flush output and draw progress.
  func shouldContinue(_ progress: CaptureProgress) -> Bool
  /// What a topic carries, which settles whether a logged payload such as `21` is text or hex.
  func expectation(onTopic topic: UnsafeRawBufferPointer) -> CaptureOptions.Expectation
  /// Whether bytes are a valid message of the topic's type, or with no topic of the type that the
  /// user named. It settles text that reads two ways.
  func accepts(_ bytes: [UInt8], onTopic topic: String?) -> Bool
  /// What the bindings of a request and its response go by. `body` is nil until it is whole.
  func traits(of request: HTTPContext, body: UnsafeRawBufferPointer?) -> RequestTraits
}

extension CaptureConsumer {
  package func connectionEnded(_ connection: Int, at place: InputPlace?) {}
  package func streamEnded(_ route: Route, _ cause: CaptureNotice.Cause) {}
  package func memberBegan(_ name: String) {}
  package func use(of port: NetworkPort) -> NetworkPort.Use? { nil }
  package func countMessages(inStream bytes: UnsafeRawBufferPointer) -> Int { 0 }
  package func expectation(onTopic topic: UnsafeRawBufferPointer) -> CaptureOptions.Expectation {
    .anything
  }
  package func accepts(_ bytes: [UInt8], onTopic topic: String?) -> Bool { false }
  package func traits(of request: HTTPContext, body: UnsafeRawBufferPointer?) -> RequestTraits {
    RequestTraits()
  }
  package func shouldContinue(_ progress: CaptureProgress) -> Bool { true }
}

/// Counted in the source's own bytes, before any unpacking.
package struct CaptureProgress: Sendable, Equatable {
  package var bytesRead: Int
  /// Nil for a pipe.
  package var totalBytes: Int?
  /// Set once each time that a pipe has been quiet for about a second.
  package var isIdle = false
}
