#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// A stream of bytes.
package protocol ByteSource: AnyObject {
  /// The length of the whole stream, if it is known.
  var size: Int? { get }

  /// The same stream from its start, if it can be read twice.
  var again: (any ByteSource)? { get }

  /// Reads what is there, without waiting for the buffer to fill.
  /// - Returns: The number of bytes; 0 at the end; nil if none have come yet.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int?
}

extension ByteSource {
  package var again: (any ByteSource)? { nil }
}

package struct SourceError: Error, Equatable, CustomStringConvertible {
  package var description: String

  package init(_ description: String) { self.description = description }

  fileprivate static var latest: Self { Self(String(cString: strerror(errno))) }
}

/// A file, a pipe or a terminal.
package final class FileSource: ByteSource {
  package let size: Int?
  private let descriptor: Int32
  /// Set if this opened the descriptor.
  private var path: String?
  private let isTerminal: Bool
  private var bytesRead = 0

  /// Reads from an open descriptor, and leaves it open.
  package init(descriptor: Int32) {
    var status = stat()
    let isFile = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    size = isFile ? Int(status.st_size) : nil
    (self.descriptor, isTerminal) = (descriptor, isatty(descriptor) == 1)
  }

  package convenience init(path: String) throws(SourceError) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY)
    guard descriptor >= 0 else { throw .latest }
    self.init(descriptor: descriptor)
    self.path = path
  }

  deinit { if path != nil { close(descriptor) } }

  package var again: (any ByteSource)? {
    size == nil ? nil : path.flatMap { try? FileSource(path: $0) }
  }

  /// Whether it is a terminal whose driver changes bytes, holds them back or echoes them.
  package var changesBytes: Bool {
    var modes = termios()
    return tcgetattr(descriptor, &modes) == 0
      && (modes.c_lflag & tcflag_t(ICANON | ECHO | ISIG) != 0
        || modes.c_iflag & tcflag_t(ICRNL | INLCR | IGNCR | ISTRIP | IXON) != 0)
  }

  func skip(to offset: Int) {
    bytesRead = max(0, Int(lseek(descriptor, off_t(min(offset, size ?? 0)), SEEK_SET)))
  }

  package func read(into buffer: UnsafeMutableRawBufferPointer) throws(SourceError) -> Int? {
    // A bounded wait lets the consumer stop a quiet pipe, however its signal handler was set up.
    var watched = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    if size == nil && poll(&watched, 1, 200) <= 0 { return nil }
    // A file may grow by the very report on it, so it ends where it did when it was opened.
    let room = buffer.prefix(size.map { $0 - bytesRead } ?? .max)
    let count = readDescriptor(descriptor, into: UnsafeMutableRawBufferPointer(rebasing: room))
    bytesRead += max(0, count)
    guard count < 0 else { return count }
    // That is how a terminal says that its other end has gone.
    if isTerminal && errno == EIO { return 0 }
    guard errno == EINTR || errno == EAGAIN else { throw .latest }
    return nil
  }
}

private func readDescriptor(_ descriptor: Int32, into buffer: UnsafeMutableRawBufferPointer) -> Int
{
  read(descriptor, buffer.baseAddress, buffer.count)
}
