import WirejigCapture
import WirejigCore

/// Keeps a copy of all that a reader hands on.
package final class Recording: CaptureConsumer {
  package struct Message: Equatable {
    package var bytes: [UInt8]
    package var place: InputPlace
    package var route: Route?
    package var kind = ""
    package var mqtt: MQTTContext?
    package var http: HTTPContext?
    package var topic: String?
    package var access: GATTAccess?
    /// The attribute value, wherever it came from.
    package var value: [UInt8]?

    package var text: String { String(decoding: bytes, as: UTF8.self) }
  }

  package struct Notice: Equatable {
    package var kind: CaptureNotice.Kind
    package var text: String
    package var number: Int
  }

  package private(set) var messages: [Message] = []
  package private(set) var notices: [Notice] = []
  package private(set) var ended: [Int] = []
  package private(set) var summary = CaptureSummary()
  package var onProgress: (Recording, CaptureProgress) -> Bool = { _, _ in true }

  package init() {}

  package convenience init(
    _ bytes: some Collection<UInt8>, _ options: CaptureOptions = CaptureOptions()
  ) {
    self.init()
    summary = Capture.read(bytes: bytes, options: options, into: self)
  }

  package convenience init(
    text: String, input: CaptureOptions.Input = .auto,
    expects: CaptureOptions.Expectation = .anything
  ) {
    self.init(Array(text.utf8), CaptureOptions(input: input, expects: expects))
  }

  @discardableResult
  package func read(_ source: any ByteSource, _ options: CaptureOptions = CaptureOptions())
    -> Recording
  {
    summary = Capture.read(source, options: options, into: self)
    return self
  }

  /// Whether both were handed the same, and ended in the same way.
  package func matches(_ other: Recording) -> Bool {
    messages == other.messages && notices == other.notices && summary == other.summary
  }

  package var bytes: [[UInt8]] { messages.map(\.bytes) }
  package var texts: [String] { messages.map(\.text) }
  package var numbers: [Int] { messages.map(\.place.number) }
  package var values: [Message] { messages.filter { $0.value != nil } }
  package var notes: [String] { notices.filter { $0.kind == .note }.map(\.text) }

  package var losses: [CaptureNotice.Cause] {
    notices.compactMap { if case .loss(let cause) = $0.kind { cause } else { nil } }
  }

  package func receive(_ message: CapturedMessage) {
    var copy = Message(bytes: Array(message.bytes), place: message.place, route: message.route)
    switch message.carrier {
    case .mqtt(let context): (copy.kind, copy.mqtt) = ("mqtt", context)
    case .att(let value):
      (copy.kind, copy.access, copy.value) = ("att", value?.access, value.map { Array($0.bytes) })
    case .gatt(let access): (copy.kind, copy.access, copy.value) = ("gatt", access, copy.bytes)
    case .advertising: copy.kind = "advertising"
    case .topic(let topic): (copy.kind, copy.topic) = ("topic", topic)
    case .http(let context): (copy.kind, copy.http) = ("http", context)
    case .port(let port, _, _): copy.kind = port.description
    case .json: copy.kind = "json"
    case .bytes: copy.kind = "bytes"
    }
    messages.append(copy)
  }

  package func receive(_ notice: CaptureNotice) {
    notices.append(Notice(kind: notice.kind, text: notice.text, number: notice.place.number))
  }

  /// It takes port 7000 as bound.
  package func use(of port: NetworkPort) -> NetworkPort.Use? {
    port.number == 7000 ? .ownProtocol : nil
  }
  package func connectionEnded(_ connection: Int, at place: InputPlace?) {
    ended.append(connection)
  }
  package func shouldContinue(_ progress: CaptureProgress) -> Bool { onProgress(self, progress) }
}

/// Hands out bytes in the pieces given, as a pipe might.
package final class PieceSource: ByteSource {
  package let size: Int?
  private var pieces: ArraySlice<ArraySlice<UInt8>>

  private let all: [[UInt8]]

  /// - Parameter isStored: It knows its size, as a file does.
  package init(_ pieces: [[UInt8]], isStored: Bool = false) {
    (all, self.pieces, size) = (
      pieces, pieces.map { $0[...] }[...], isStored ? pieces.joined().count : nil
    )
  }

  package var again: (any ByteSource)? { PieceSource(all) }

  package convenience init(_ bytes: [UInt8], size: Int) { self.init(bytes.pieces(of: size)) }

  /// An empty piece stands for a read that a signal interrupted.
  package func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    guard let piece = pieces.popFirst() else { return 0 }
    buffer.copyBytes(from: piece.prefix(buffer.count))
    if piece.count > buffer.count { pieces = [piece.dropFirst(buffer.count)] + pieces }
    return piece.isEmpty ? nil : min(piece.count, buffer.count)
  }
}

extension Array {
  package func pieces(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
  }
}
