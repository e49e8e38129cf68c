import WirejigCore

extension MQTT {
  /// A cursor over one packet's fields, with what their rules depend on.
  struct Parser {
    var input: ByteReader
    let version: Version
    let sender: Sender?

    init(_ input: ByteReader, version: Version, sender: Sender?) {
      self.input = input
      self.version = version
      self.sender = sender
    }

    /// An error at `offset`, or else at the cursor.
    @inline(__always)
    func broken(
      _ rule: Rule, _ field: StaticString = "", found: StaticString, at offset: Int? = nil
    ) -> DecodeError {
      .broken(rule, field, found: found, at: offset ?? input.offset, version)
    }

    @inline(__always)
    mutating func byte(_ field: StaticString) throws(DecodeError) -> UInt8 {
      do { return try input.byte() } catch { throw error.within(field) }
    }

    @inline(__always)
    mutating func packetID() throws(DecodeError) -> UInt16 {
      do throws(DecodeError) {
        let id = try input.integer(UInt16.self, .big)
        guard id != 0 else {
          throw broken(
            sender == .server ? .serverPacketID : .packetID, found: "0", at: input.offset &- 2)
        }
        return id
      } catch {
        throw error.within("packetID")
      }
    }

    /// Reads a reason code of 5.0.
    @inline(__always)
    mutating func reason(for type: PacketType) throws(DecodeError) -> ReasonCode {
      let reason = ReasonCode(rawValue: try byte("reason"))
      guard reason == .success || reason.isDefined(for: type) else {
        throw .undefinedReason(reason.rawValue, for: type, at: input.offset &- 1, version)
          .within("reason")
      }
      return reason
    }

    /// Has `element` check each element up to the packet's end, of which there must be one.
    mutating func list(
      _ name: StaticString, _ rule: Rule, _ element: (inout Self) throws(DecodeError) -> Void
    ) throws(DecodeError) -> UnsafeRawBufferPointer {
      guard !input.isAtEnd else { throw broken(rule, name, found: "none") }
      let start = input.offset
      var index = 0
      while !input.isAtEnd {
        do { try element(&self) } catch { throw error.within(index: index).within(name) }
        index += 1
      }
      return input.bytes(from: start, to: input.offset)
    }
  }
}
