import WirejigCapture
import WirejigReport

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Shows on a terminal how far a long job has got.
final class ProgressLine {
  private let terminal = Output(descriptor: STDERR_FILENO)
  /// A file that is read in a moment shows nothing.
  private var nextDrawing = ProgressLine.milliseconds + 500
  private var isShown = false

  private static var milliseconds: Int {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Int(time.tv_sec) * 1000 + Int(time.tv_nsec) / 1_000_000
  }

  func show(_ progress: CaptureProgress, of name: String) {
    guard let total = progress.totalBytes, total > 0 else { return }
    show("\(name.printable.suffix(60)): \(min(100, progress.bytesRead * 100 / total))%")
  }

  func show(_ text: @autoclosure () -> String) {
    guard terminal.isTerminal, Self.milliseconds >= nextDrawing else { return }
    nextDrawing = Self.milliseconds + 100
    draw(text())
    isShown = true
  }

  func hide() {
    if isShown { draw("") }
    isShown = false
  }

  private func draw(_ text: String) {
    terminal.write(verbatim: "\r\(text)\u{1B}[K".utf8)
    terminal.flush()
  }
}
