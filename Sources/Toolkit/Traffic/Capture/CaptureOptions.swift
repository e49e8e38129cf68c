/// How to read an input. The defaults suit every capture.
package struct CaptureOptions: Sendable {
  /// A reading to force. The raw values are the words that refusals suggest after `--input`.
  package enum Input: String, Sendable, CaseIterable {
    case auto
    /// The whole input is one message, byte for byte.
    case raw
    /// Each line is one message, as it stands.
    case lines
    /// Hex, one message a line, or a dump with offsets.
    case hex
    /// All lines of hex together are one message.
    case hexBlock = "hex-block"
    /// Numbers from -128 to 255, one message a line.
    case decimal
    /// Base64, one message a line.
    case base64
    /// All lines of base64 together are one message.
    case base64Block = "base64-block"
    /// JSON documents, even those that look like a byte array, a HAR file or a log line.
    case json
    /// A topic, a space and the payload as text.
    case topicText = "topic-text"
    /// A topic, a space and the payload as hex.
    case topicHex = "topic-hex"
  }

  /// What kind of message the caller will decode. It settles text that reads two ways.
  package enum Expectation: Sendable, CaseIterable {
    case anything, binary, json, text
    /// Text that spans lines and does not mark its end, so that an input is one message.
    case wholeText
  }

  package var input = Input.auto
  package var expects = Expectation.anything
  /// Whole advertisements are expected, so a log's manufacturer or service data is only a part.
  package var expectsAdvertising = false
  /// Bytes that nothing names are pieces of a stream.
  package var isStream = false
  /// Only the TLS secrets in the input are wanted.
  var seeksSecrets = false
  /// Bytes to drop from the front of each pasted message, such as a copied frame's lower layers.
  package var skippedBytes = 0
  package var limits = CaptureLimits()

  package init(input: Input = .auto, expects: Expectation = .anything) {
    self.input = input
    self.expects = expects
  }
}

/// Bounds on memory and work. The defaults are met well before 512 MB is in use.
package struct CaptureLimits: Sendable {
  /// One record of a capture file. A larger one ends the reading.
  package var recordSize = 16 << 20
  /// One message, unpacked body, line or JSON document.
  package var messageSize = 64 << 20
  /// All unfinished messages and early segments together.
  package var bufferedBytes = 128 << 20
  /// Connections open at once. Past it, the longest idle are dropped.
  package var connections = 50_000
  /// How many times its size a gzip file may unpack to, beyond the first `messageSize` bytes.
  package var gzipExpansion = 250
  /// Layers of gzip and zip around a file.
  package var gzipNesting = 4

  package init() {}
}
