import WirejigCore

/// The secrets of TLS sessions, from a file in the format of RFC 9850 and from captures. Nothing
/// here quotes a line.
package final class KeyLog {
  enum Label: String {
    case master = "CLIENT_RANDOM"
    case early = "CLIENT_EARLY_TRAFFIC_SECRET"
    case clientHandshake = "CLIENT_HANDSHAKE_TRAFFIC_SECRET"
    case serverHandshake = "SERVER_HANDSHAKE_TRAFFIC_SECRET"
    case clientTraffic = "CLIENT_TRAFFIC_SECRET_0"
    case serverTraffic = "SERVER_TRAFFIC_SECRET_0"
  }

  static let largestSize = 64 << 20
  private static let mostMasters = 32

  /// Some connection was read with it.
  package internal(set) var hasOpened = false
  /// Finds the secrets that lie later in the capture. It is run once, when one is missing.
  var lookAhead: (() -> Void)?
  /// The latest master secrets that fitted, for the logs that leave out a session which is resumed.
  private(set) var provenMasters: [[UInt8]] = []

  private let path: String?
  /// By the client's random number.
  private var sessions: [[UInt8]: [(label: Label, secret: [UInt8])]] = [:]
  private var size = 0
  /// How much of the file has been seen, and how much of that was whole lines.
  private var (bytesSeen, bytesDone) = (0, 0)
  private var mayGrow = false

  package init() { path = nil }

  /// The file may be empty, and grow while a live capture is read.
  package init(path: String) throws(SourceError) {
    self.path = path
    let source = try FileSource(path: path)
    mayGrow = source.size != nil
    guard try !read(source) || !sessions.isEmpty else {
      throw SourceError(
        "no line of it has a label such as CLIENT_RANDOM, a random number and a secret; "
          + "a certificate or a private key is of no use")
    }
  }

  /// Whether the user or a capture gave any.
  var isGiven: Bool { path != nil || !sessions.isEmpty }

  /// Whether a line of some text is one of a key log, with any label.
  static func holdsSecret(_ line: Text) -> Bool {
    line.count > 130 && (line.has("CLIENT_RANDOM") || line.has("_SECRET")) && entry(in: line) != nil
  }

  func knows(_ random: [UInt8]) -> Bool { sessions[random] != nil }

  func secret(_ label: Label, of random: [UInt8]) -> [UInt8]? {
    func find() -> [UInt8]? { sessions[random]?.last { $0.label == label }?.secret }
    if let secret = find() { return secret }
    lookAhead.take()?()
    if mayGrow, let path, let source = try? FileSource(path: path), source.size != bytesSeen {
      if source.size ?? 0 < bytesSeen { bytesDone = 0 }
      source.skip(to: bytesDone)
      _ = try? read(source)
    }
    return find()
  }

  func prove(master: [UInt8]) {
    provenMasters = [master] + provenMasters.filter { $0 != master }.prefix(Self.mostMasters - 1)
  }

  /// False, with nothing added, if that would pass the limit.
  func add(_ text: Bytes) -> Bool { (try? addLines(of: text)) != nil }

  /// - Returns: Whether there was more than blank lines and comments.
  private func read(_ source: FileSource) throws(SourceError) -> Bool {
    let input = InputBuffer(source, sink: .silent)
    while input.available.count <= Self.largestSize && input.fill() {}
    if case .failed(let reason) = input.sink.summary.ending { throw SourceError(reason) }
    bytesSeen = bytesDone + input.available.count
    bytesDone += input.available.lastIndex(of: .ascii("\n")).map { $0 + 1 } ?? 0
    return try withExtendedLifetime(input) { () throws(SourceError) in
      try addLines(of: input.available)
    }
  }

  private func addLines(of text: Bytes) throws(SourceError) -> Bool {
    guard text.count <= Self.largestSize - size else {
      throw SourceError("it is past the limit of \(Self.largestSize) bytes of key logs")
    }
    size += text.count
    var hasContent = false
    LineReader(InputBuffer(borrowing: text, sink: .silent)).read { line, _ in
      guard !line.trimmed.isEmpty, !line.isComment else { return }
      hasContent = true
      // A secret of another size is still being written.
      guard let (name, random, secret) = Self.entry(in: line), let label = Label(rawValue: name),
        secret.count == 32 || secret.count == 48
      else { return }
      sessions[random] = (sessions[random] ?? []).filter { $0.label != label } + [(label, secret)]
    }
    return hasContent
  }

  /// It may stand after a logger's prefix.
  private static func entry(in line: Text) -> (label: String, random: [UInt8], secret: [UInt8])? {
    let words = line.split { !$0.isAlphanumeric && $0 != .ascii("_") }
    for index in words.indices.dropLast(2) where words[index + 1].count == 64 {
      guard let random = Hex.bytes(words[index + 1].string),
        let secret = Hex.bytes(words[index + 2].string),
        secret.count <= 64
      else { continue }
      return (words[index].string, random, secret)
    }
    return nil
  }
}
