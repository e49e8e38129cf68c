#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Buffered text on its way to a file, a pipe or a terminal.
package final class Output {
  private static let capacity = 1 << 16

  package let isTerminal: Bool
  /// On a terminal that can show it, unless NO_COLOR is set and not empty.
  let usesColor: Bool
  /// Nothing more can be written. Further text is dropped.
  package private(set) var isClosed = false
  /// Why, unless the reader only went away, which is no fault.
  package private(set) var failure: String?
  /// Called before each write, so that a progress line can get out of the way.
  package var willWrite: () -> Void = {}

  private let descriptor: Int32
  private var buffer: [UInt8] = []

  package init(descriptor: Int32) {
    self.descriptor = descriptor
    isTerminal = isatty(descriptor) == 1
    func setting(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }
    usesColor = isTerminal && setting("NO_COLOR").isEmpty && setting("TERM") != "dumb"
  }

  /// Writes text, with whatever could steer a terminal escaped.
  package func write(_ text: String) { write(verbatim: text.printable.utf8) }

  package func line(_ text: String = "") {
    write(text)
    write(verbatim: "\n".utf8)
  }

  /// The same for text whose line ends are the program's own.
  package func lines(_ text: String) {
    for part in text.split(separator: "\n", omittingEmptySubsequences: false) { line(String(part)) }
  }

  package func write(verbatim bytes: some Sequence<UInt8>) {
    buffer += bytes
    if buffer.count >= Self.capacity { flush() }
  }

  package func flush() {
    guard !buffer.isEmpty else { return }
    defer { buffer.removeAll(keepingCapacity: true) }
    willWrite()
    var sent = 0
    while sent < buffer.count && !isClosed {
      let count = buffer[sent...].withUnsafeBytes { send($0, to: descriptor) }
      if count >= 0 {
        sent += count
      } else if errno == EAGAIN {
        var watched = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&watched, 1, -1)
      } else if errno != EINTR {
        isClosed = true
        if errno != EPIPE { failure = String(cString: strerror(errno)) }
      }
    }
  }
}

private func send(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Int {
  write(descriptor, bytes.baseAddress, bytes.count)
}
