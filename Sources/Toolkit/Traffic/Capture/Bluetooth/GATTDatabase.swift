import WirejigCore

/// What discovery has shown of one server's handles.
final class GATTDatabase {
  private static let entryCost = 64

  private let sink: EventSink
  private var types: [Int: WireUUID] = [:]

  init(sink: EventSink) { self.sink = sink }

  deinit { sink.release(types.count * Self.entryCost) }

  func learn(_ handle: Int?, is type: WireUUID?) {
    guard let handle, let type, types[handle] != nil || sink.reserve(Self.entryCost) else { return }
    types[handle] = type
  }

  /// Reads a Find Information Response.
  func learn(information pdu: Bytes) {
    guard pdu.uint8(1) == 1 || pdu.uint8(1) == 2 else { return }
    for entry in pdu.from(2).entries(ofSize: pdu.uint8(1) == 1 ? 4 : 18) {
      learn(entry.uint16(0, .little), is: WireUUID(att: entry.from(2)))
    }
  }

  /// Reads the value of a characteristic declaration: properties, value handle and UUID.
  func learn(declaration value: Bytes) {
    guard value.count == 5 || value.count == 19 else { return }
    learn(value.uint16(1, .little), is: WireUUID(att: value.from(3)))
  }

  func access(_ operation: GATTAccess.Operation, _ handle: Int?) -> GATTAccess {
    GATTAccess(
      operation: operation, handle: handle.map(UInt16.init(truncatingIfNeeded:)),
      uuid: handle.flatMap { types[$0] })
  }
}

extension UnsafeRawBufferPointer {
  /// The whole entries of a list.
  func entries(ofSize size: Int) -> [Self] {
    size > 0 ? stride(from: 0, to: count, by: size).compactMap { exactly(size, at: $0) } : []
  }
}
