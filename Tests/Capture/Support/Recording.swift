import WirejigCapture
import WirejigCore

/// Keeps a copy of all that a reader hands on.
final class Recording: CaptureConsumer {
  struct Message: Equatable {
    var bytes: [UInt8]
    var place: Place
    var route: Route?
    var kind = ""
    var mqtt: MQTTContext?
    var http: HTTPContext?
    var topic: String?
    var access: GATTAccess?
    /// The attribute value, wherever it came from.
    var value: [UInt8]?

    var text: String { String(decoding: bytes, as: UTF8.self) }
  }

  struct Notice: Equatable {
    var kind: CaptureNotice.Kind
    var text: String
    var number: Int
  }

  private(set) var messages: [Message] = []
  private(set) var notices: [Notice] = []
  private(set) var ended: [Int] = []
  private(set) var summary = CaptureSummary()
  var onProgress: (Recording, CaptureProgress) -> Bool = { _, _ in true }

  init() {}

  convenience init(_ bytes: [UInt8], _ options: CaptureOptions = CaptureOptions()) {
    self.init()
    summary = Capture.read(bytes: bytes, options: options, into: self)
  }

  convenience init(
    text: String, input: CaptureOptions.Input = .auto,
    expects: CaptureOptions.Expectation = .anything
  ) {
    self.init(Array(text.utf8), CaptureOptions(input: input, expects: expects))
  }

  @discardableResult
  func read(_ source: any ByteSource, _ options: CaptureOptions = CaptureOptions()) -> Recording {
    summary = Capture.read(source, options: options, into: self)
    return self
  }

  var bytes: [[UInt8]] { messages.map(\.bytes) }
  var texts: [String] { messages.map(\.text) }
  var numbers: [Int] { messages.map(\.place.number) }
  var values: [Message] { messages.filter { $0.value != nil } }
  var notes: [String] { notices.filter { $0.kind == .note }.map(\.text) }

  var losses: [CaptureNotice.Cause] {
    notices.compactMap { if case .loss(let cause) = $0.kind { cause } else { nil } }
  }

  func receive(_ message: CapturedMessage) {
    var copy = Message(bytes: Array(message.bytes), place: message.place, route: message.route)
    switch message.carrier {
    case .mqtt(let context): (copy.kind, copy.mqtt) = ("mqtt", context)
    case .att(let value):
      (copy.kind, copy.access, copy.value) = ("att", value?.access, value.map { Array($0.bytes) })
    case .gatt(let access): (copy.kind, copy.access, copy.value) = ("gatt", access, copy.bytes)
    case .advertising: copy.kind = "advertising"
    case .topic(let topic): (copy.kind, copy.topic) = ("topic", topic)
    case .http(let context): (copy.kind, copy.http) = ("http", context)
    case .json: copy.kind = "json"
    case .bytes: copy.kind = "bytes"
    }
    messages.append(copy)
  }

  func receive(_ notice: CaptureNotice) {
    notices.append(Notice(kind: notice.kind, text: notice.text, number: notice.place.number))
  }

  func connectionEnded(_ connection: Int) { ended.append(connection) }
  func shouldContinue(_ progress: CaptureProgress) -> Bool { onProgress(self, progress) }
}

/// Hands out bytes in the pieces given, as a pipe might.
final class PieceSource: ByteSource {
  let size: Int? = nil
  private var pieces: ArraySlice<ArraySlice<UInt8>>

  init(_ pieces: [[UInt8]]) { self.pieces = pieces.map { $0[...] }[...] }

  convenience init(_ bytes: [UInt8], size: Int) { self.init(bytes.pieces(of: size)) }

  /// An empty piece stands for a read that a signal interrupted.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    guard let piece = pieces.popFirst() else { return 0 }
    buffer.copyBytes(from: piece.prefix(buffer.count))
    if piece.count > buffer.count { pieces = [piece.dropFirst(buffer.count)] + pieces }
    return piece.isEmpty ? nil : min(piece.count, buffer.count)
  }
}

extension [UInt8] {
  func pieces(of size: Int) -> [[UInt8]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0..<Swift.min($0 + size, count)]) }
  }
}
