import WirejigBinary

/// What the generated code of one type, in one version, must do whatever its spec says.
package protocol CodecChecks: AnyObject {
  /// Decodes, views, encodes and decodes again.
  /// - Returns: Why the bytes are refused, if they are.
  func check(_ bytes: UnsafeRawBufferPointer) throws -> DecodeError?

  func fault(in bytes: UnsafeRawBufferPointer) -> DecodeError?
}

extension WireMessage {
  package static func checks(version: Int, hasRespelledParts: Bool) -> any CodecChecks {
    MessageChecks<Self>(version: version, hasRespelledParts: hasRespelledParts)
  }
}

package final class MessageChecks<Message: WireMessage>: CodecChecks {
  package let versions = Array(Message.Version.allCases)
  private let index: Int
  private let version: Message.Version
  private let hasRespelledParts: Bool
  private let framed = Message.self as? any SelfDelimitingMessage.Type
  private let isBinary = Message.self is any BinaryMessage.Type

  package init(version index: Int, hasRespelledParts: Bool) {
    (self.index, version, self.hasRespelledParts) = (index, versions[index], hasRespelledParts)
  }

  package func fault(in bytes: UnsafeRawBufferPointer) -> DecodeError? {
    do { try Message.validate(bytes, version: version) } catch { return error }
    return nil
  }

  package func check(_ bytes: UnsafeRawBufferPointer) throws -> DecodeError? {
    let hash = InputHash(bytes)
    let decoded = try decode(bytes, hash)
    guard case .success(let message) = decoded else { return decoded.failure }
    let written = Result { () throws(EncodeError) in try message.encoded(version: version) }
    try checkRoundTrip(of: message, from: bytes, written, hash)
    return nil
  }

  /// With the checks of all other ways to read the same bytes.
  package func decode(_ bytes: UnsafeRawBufferPointer, _ hash: InputHash) throws -> Result<
    Message, DecodeError
  > {
    let decoded = Result { () throws(DecodeError) in try Message(decoding: bytes, version: version)
    }
    let error = decoded.failure
    // A binary message is decoded by way of the view that checks it.
    if hash.callsForCheck(oneIn: isBinary ? 16 : 4) {
      let other = fault(in: bytes)
      try require(
        error?.code == other?.code && error?.offset == other?.offset && error?.path == other?.path,
        "decoding says \(error?.description ?? "valid"), but checking \(other?.description ?? "valid")"
      )
      try error?.check(against: bytes)
    }
    if hash.callsForCheck(oneIn: error == nil ? 16 : 256) {
      try framed?.checkChunking(of: bytes, version: index, isValid: error == nil)
    }
    // Apps print what they decode, which must not trap.
    if hash.isOne(in: 256), case .success(let message) = decoded { _ = "\(message)" }
    if isBinary, hash.callsForCheck(oneIn: 64), case .success(let message) = decoded {
      try (message as? any BinaryMessage)?.checkView(of: bytes, version: index)
    }
    return decoded
  }

  package func checkRoundTrip(
    of message: Message, from bytes: UnsafeRawBufferPointer,
    _ written: Result<[UInt8], EncodeError>, _ hash: InputHash
  ) throws {
    switch written {
    case .failure(let error):
      try require(
        error.isExcused(respelled: hasRespelledParts),
        "\(message) was decoded, but does not encode: \(error)")
    case .success(let again):
      if hash.callsForCheck(oneIn: 8) { try message.checkWriting(again, version) }
      // The same bytes have just been read.
      guard !again.elementsEqual(bytes) else { return }
      do { try message.checkReading(again, version) } catch {
        // A NaN equals nothing, not even another reading of itself.
        if try Message(decoding: bytes, version: version) == message { throw error }
      }
    }
  }
}
