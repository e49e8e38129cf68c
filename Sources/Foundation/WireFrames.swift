import WirejigCore

/// The messages in an asynchronous sequence of bytes, or of pieces of bytes. Junk does not end it.
public struct WireFrames<Base: AsyncSequence, Message: SelfDelimitingMessage>: AsyncSequence {
  /// Reads its base only when it has no message left.
  public struct AsyncIterator: AsyncIteratorProtocol {
    var base: Base.AsyncIterator?
    var frames: WireFrames
    var ending = Result<Void, any Error>.success(())

    /// The next good message; nil once the base has ended and all have been given.
    /// An error of the base comes after the messages that were held back.
    public mutating func next() async rethrows -> Message? {
      while true {
        if let message = frames.nextAtHand() { return message }
        guard base != nil else {
          defer { ending = .success(()) }
          try ending.rethrow()
          return nil
        }
        do {
          if let piece = try await base?.next() {
            frames.append(&frames.decoder, piece)
            continue
          }
        } catch {
          ending = .failure(error)
        }
        base = nil
        frames.decoder.finish()
      }
    }
  }

  let base: Base
  var decoder: WireStreamDecoder<Message>
  let onJunk: @Sendable (DecodeError) -> Void
  let append: (inout WireStreamDecoder<Message>, Base.Element) -> Void

  /// Starts at the first message.
  public func makeAsyncIterator() -> AsyncIterator {
    AsyncIterator(base: base.makeAsyncIterator(), frames: self)
  }

  private mutating func nextAtHand() -> Message? {
    while true {
      do { return try decoder.next() } catch { onJunk(error) }
    }
  }
}

/// Lets a function that only rethrows throw an error that it has kept.
@rethrows private protocol Outcome {
  func get() throws
}

extension Outcome {
  fileprivate func rethrow() rethrows { try get() }
}

extension Result: Outcome where Success == Void {}

// Its `append` captures nothing.
extension WireFrames: @unchecked Sendable where Base: Sendable {}

extension AsyncSequence where Element: Sequence<UInt8> {
  /// The messages in these pieces of a stream.
  /// - Parameter onJunk: Is given the first fault of each run of junk.
  public func frames<Message>(
    of type: Message.Type, version: Message.Version, maximumSize: Int = 1 << 20,
    onJunk: @escaping @Sendable (DecodeError) -> Void = { _ in }
  ) -> WireFrames<Self, Message> {
    WireFrames(
      base: self, decoder: WireStreamDecoder(version: version, maximumSize: maximumSize),
      onJunk: onJunk
    ) { $0.append($1) }
  }

  /// The same in the protocol's default version.
  public func frames<Message>(
    of type: Message.Type, maximumSize: Int = 1 << 20,
    onJunk: @escaping @Sendable (DecodeError) -> Void = { _ in }
  ) -> WireFrames<Self, Message> where Message.Version: DefaultingWireVersion {
    frames(of: type, version: .default, maximumSize: maximumSize, onJunk: onJunk)
  }
}

extension AsyncSequence where Element == UInt8 {
  /// The messages in these bytes.
  /// - Parameter onJunk: Is given the first fault of each run of junk.
  public func frames<Message>(
    of type: Message.Type, version: Message.Version, maximumSize: Int = 1 << 20,
    onJunk: @escaping @Sendable (DecodeError) -> Void = { _ in }
  ) -> WireFrames<Self, Message> {
    WireFrames(
      base: self, decoder: WireStreamDecoder(version: version, maximumSize: maximumSize),
      onJunk: onJunk
    ) { $0.append(CollectionOfOne($1)) }
  }

  /// The same in the protocol's default version.
  public func frames<Message>(
    of type: Message.Type, maximumSize: Int = 1 << 20,
    onJunk: @escaping @Sendable (DecodeError) -> Void = { _ in }
  ) -> WireFrames<Self, Message> where Message.Version: DefaultingWireVersion {
    frames(of: type, version: .default, maximumSize: maximumSize, onJunk: onJunk)
  }
}
