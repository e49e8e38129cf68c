import WirejigCore

extension MQTT {
  /// Finds the packets in one direction of a connection, however its bytes are cut into chunks.
  ///
  /// ```swift
  /// var decoder = MQTT.StreamDecoder(version: .v5, from: .server)
  /// for result in decoder.decode(chunk) { handle(try result.get()) }
  /// ```
  ///
  /// A packet that is invalid or too large gives one failure, whose offset counts from the start
  /// of that packet, and decoding goes on after it. The decoder keeps only the bytes that have
  /// arrived of one unfinished packet, never room for what a length claims.
  public struct StreamDecoder: Sendable {
    /// The version in use: the one given, or else the one that the first CONNECT stated.
    public private(set) var version: Version?
    /// The side whose rules apply, if one was given.
    public let sender: Sender?
    /// The size of the largest packet that is decoded, fixed header included.
    public let maximumPacketSize: Int

    private var unfinished: [UInt8] = []
    /// How much of a packet that is too large has yet to pass.
    private var bytesToSkip = 0
    private var framingError: DecodeError?

    /// Whether a malformed length has hidden where the next packet starts. That failure is the
    /// last result, and the connection should be closed.
    public var hasLostFraming: Bool { framingError != nil }

    /// - Parameter version: Nil to learn it from CONNECT, as a server must.
    public init(version: Version?, from sender: Sender? = nil, maximumPacketSize: Int = 1 << 20) {
      self.version = version
      self.sender = sender
      self.maximumPacketSize = maximumPacketSize
    }

    /// The packets that `chunk` completes, in order.
    public mutating func decode(_ chunk: some Collection<UInt8>) -> [Result<Packet, DecodeError>] {
      var results: [Result<Packet, DecodeError>] = []
      decode(chunk) { results.append($0.map(Packet.init)) }
      return results
    }

    /// Lends `body` a view of each packet that `chunk` completes. The view must not outlive the
    /// call. A packet that lies within the chunk is not copied.
    @inlinable
    public mutating func decode(
      _ chunk: some Collection<UInt8>, _ body: (Result<Packet.View, DecodeError>) -> Void
    ) {
      chunk.withRawBytes { decode(bytes: $0, body) }
    }

    /// Throws unless the stream so far ends between two packets. Call it when the stream closes.
    public func finish() throws(DecodeError) {
      if let framingError { throw framingError }
      guard unfinished.isEmpty && bytesToSkip == 0 else {
        throw DecodeError(
          .truncated, at: unfinished.count, expected: "the rest of a packet",
          found: "the end of the stream")
      }
    }

    @usableFromInline
    mutating func decode(
      bytes: UnsafeRawBufferPointer, _ body: (Result<Packet.View, DecodeError>) -> Void
    ) {
      var input = ByteReader(bytes)
      while !input.isAtEnd && !hasLostFraming {
        if bytesToSkip > 0 {
          bytesToSkip -= input.bytes(upTo: bytesToSkip).count
        } else if unfinished.isEmpty,
          case .total(let size) = packetLength(of: input.bytes(from: input.offset, to: .max)),
          size <= min(input.remaining, maximumPacketSize)
        {
          body(Self.check(input.bytes(upTo: size), version: &version, sender: sender))
        } else {
          gather(from: &input, body)
        }
      }
    }

    /// Adds to the unfinished packet: the header byte by byte, and then no more than its length.
    private mutating func gather(
      from input: inout ByteReader, _ body: (Result<Packet.View, DecodeError>) -> Void
    ) {
      if unfinished.withRawBytes(packetLength) == .needsMoreBytes {
        unfinished += input.bytes(upTo: 1)
      }
      switch unfinished.withRawBytes(packetLength) {
      case .needsMoreBytes:
        return
      case .malformed:
        let error = DecodeError.broken(
          .shortInteger, "remainingLength", found: "more", at: 1, version ?? .v3_1_1)
        framingError = error
        body(.failure(error))
      case .total(let size) where size > maximumPacketSize:
        bytesToSkip = size - unfinished.count
        body(.failure(.tooLarge(size, limit: maximumPacketSize, at: 1).within("remainingLength")))
      case .total(let size):
        unfinished += input.bytes(upTo: size - unfinished.count)
        guard unfinished.count == size else { return }
        unfinished.withRawBytes { body(Self.check($0, version: &version, sender: sender)) }
      }
      // One large packet should not pin its memory for the life of the connection.
      unfinished.removeAll(keepingCapacity: unfinished.capacity <= 1 << 16)
    }

    private static func check(
      _ packet: UnsafeRawBufferPointer, version: inout Version?, sender: Sender?
    ) -> Result<Packet.View, DecodeError> {
      version = version ?? statedVersion(of: packet)
      let type = packet.first.flatMap(PacketType.init(firstByte:))
      guard version != nil || type == .connect else {
        return .failure(
          DecodeError(
            .missingField, at: 0, expected: "a CONNECT that states the version",
            found: type?.description ?? "type 0", rule: "MQTT-3.1.0-1"))
      }
      // A CONNECT that states no known version fails under any, at its name or level.
      do {
        return .success(
          try Packet.View(decoding: packet, version: version ?? .v3_1_1, from: sender))
      } catch {
        return .failure(error)
      }
    }
  }
}

extension ByteReader {
  /// Reads `count` bytes, or as many as there are.
  fileprivate mutating func bytes(upTo count: Int) -> UnsafeRawBufferPointer {
    (try? bytes(count: min(count, remaining))) ?? .noBytes
  }
}

#if !hasFeature(Embedded)
  extension MQTT.StreamDecoder: CustomReflectable {
    /// Leaves out the bytes, which may hold a password.
    public var customMirror: Mirror { Mirror(self, children: ["hasLostFraming": hasLostFraming]) }
  }
#endif
