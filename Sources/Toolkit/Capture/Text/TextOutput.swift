import WirejigCore

/// What a piece of text stands for.
enum Reading: Equatable {
  case bytes([UInt8])
  /// Part of the value is left out. The text says how that shows.
  case shortened(String)
  /// It has the look of a shape, but a fault.
  case unreadable(String)

  static let elided = Self.shortened("dots stand for part of it")

  /// Checks the bytes against a length that the text states.
  func expecting(count: Int?) -> Self {
    guard case .bytes(let bytes) = self, let count, count != bytes.count else { return self }
    let text = "\(Wording.count(count, "byte")) declared, \(bytes.count) shown"
    return bytes.count < count ? .shortened(text) : .unreadable(text)
  }
}

/// Where the readers of text put what they find, at the line where the current message starts.
final class TextOutput {
  let sink: EventSink
  var line = 0
  /// The latest topic line that left no doubt had its payload in hex.
  var hasHexPayloads = false

  init(sink: EventSink) { self.sink = sink }

  var options: CaptureOptions { sink.options }

  func emit(_ reading: Reading, as carrier: Carrier = .bytes, time: WireDate? = nil) {
    let place = Place(number: line, unit: .line, time: time)
    switch reading {
    case .bytes(let bytes):
      var skipped = 0
      if case .bytes = carrier { skipped = options.skippedBytes }
      bytes.withUnsafeBytes { sink.deliver($0.from(skipped), as: carrier, at: place) }
    case .shortened(let sign): sink.lose(.shortened, "the value is incomplete: \(sign)", at: place)
    case .unreadable(let fault):
      sink.lose(.damaged, "the value cannot be read: \(fault)", at: place)
    }
  }

  func note(_ text: String) { sink.note(text, at: Place(number: line, unit: .line)) }

  /// Says which of two readings was taken, unless the user chose.
  func noteGuess(_ taken: String, otherwise input: CaptureOptions.Input, reads other: String) {
    guard options.input == .auto else { return }
    note("read as \(taken); --input \(input.rawValue) reads it as \(other)")
  }

  /// Ends the reading if a message that spans lines has grown too large.
  func allows(size: Int) -> Bool {
    guard size > sink.limits.messageSize else { return true }
    sink.fail("the message at line \(line) is past the limit of \(sink.limits.messageSize) bytes")
    return false
  }
}

/// A message that may go on over several lines.
protocol TextBlock: AnyObject {
  func take(_ line: Text) -> BlockStep
  func finish()
}

enum BlockStep {
  case wantsMore
  case wasLast
  /// The block ended before this line.
  case notMine
}
