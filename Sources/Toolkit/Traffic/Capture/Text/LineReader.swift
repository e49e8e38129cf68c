import WirejigCore

/// Cuts text into lines, and takes off what editors and terminals add.
struct LineReader {
  private static let escape: UInt8 = 0x1B
  private static let byteOrderMark = "\u{FEFF}"

  private let input: InputBuffer

  init(_ input: InputBuffer) {
    self.input =
      UTF16Source(input).map { InputBuffer($0, sink: input.sink, isDerived: true) } ?? input
  }

  /// Whether the input is text, going by its first line.
  static func recognizes(_ input: InputBuffer) -> Bool {
    let expects = input.sink.options.expects
    if expects == .json || expects == .text || UTF16Source(input) != nil { return true }
    let longest = 256
    // A binary message may well open with 0A, so blank lines do not count.
    var line: Text { Text(input.available.upTo(longest)).drop(while: \.isJSONSpace) }
    while input.available.count < longest && !line.contains(0x0A) && input.fill() {}
    let first = cleaned(line.before("\n"))
    let fault = first.withUnsafeBytes(UTF8Check.firstFault)
    let plain = first.prefix(fault ?? .max).prefix { $0 >= 0x20 || $0.isJSONSpace }
    if plain.count == first.count || plain.count > longest / 2 {
      return !first.isEmpty || line.isEmpty
    }
    // A title in a legacy encoding, a faulty document, or mosquitto_sub with a binary payload.
    return first.count > 12 && first.count(where: { $0 >= 0x20 && $0 < 0x7F }) > first.count * 3 / 4
      && first.allSatisfy { $0 >= 0x20 || $0.isJSONSpace }
      || plain.begins("{\"") || plain.has(" ") && plain.before(" ").has("/")
  }

  /// Calls `body` with each line as soon as it is whole.
  func read(_ body: (Text, _ number: Int) -> Void) {
    let (sink, lineEnd) = (input.sink, lineEnd())
    var searched = 0
    while sink.isReading {
      let end = input.available.find(lineEnd, from: searched)
      guard end ?? input.available.count <= sink.limits.messageSize else {
        return sink.fail(
          "line \(sink.summary.records + 1) is past the limit of \(sink.limits.messageSize) bytes")
      }
      if end == nil {
        searched = input.available.count
        if input.fill() { continue }
        // The rest of an unfinished line would have changed its meaning.
        if input.available.isEmpty || !sink.isReading || sink.damage != nil { return }
      }
      var rest = Text(input.available.upTo(end ?? searched))
      input.consume(rest.count + 1)
      searched = 0
      sink.summary.records += 1
      // The other of the two only parts a line, as where a prompt is rubbed out with a bare CR.
      let parting: UInt8 = lineEnd == 0x0A ? 0x0D : 0x0A
      repeat {
        let line = rest.take { $0 != parting }
        rest = rest.drop { $0 == parting }
        body(Self.cleaned(line), sink.summary.records)
      } while !rest.isEmpty
    }
  }

  /// CR for a text whose start has only those, as old Macs and serial terminals write it.
  private func lineEnd() -> UInt8 {
    let start = 4096
    func has(_ byte: UInt8) -> Bool { input.available.upTo(start).find(byte) != nil }
    while input.available.count < start, !has(0x0A), input.fill() {}
    return has(0x0D) && !has(0x0A) ? 0x0D : 0x0A
  }

  private static func cleaned(_ line: Text) -> Text {
    var rest = line
    while rest.take(byteOrderMark) {}
    guard rest.withUnsafeBytes({ $0.find(escape) != nil }) else { return rest }
    var plain = Text()
    while !rest.isEmpty {
      // Readline brackets the colours of a prompt with 01 and 02.
      plain += rest.take { $0 != escape }.lazy.filter { $0 != 1 && $0 != 2 }
      if rest.take("\u{1B}[") || rest.take("\u{1B}(") {
        rest = rest.drop { (0x20..<0x40).contains($0) }.dropFirst()
      } else if rest.take("\u{1B}]") {
        // A window title runs to a bell, or to an escape and a backslash.
        rest = rest.drop { $0 != 0x07 && $0 != escape }
        _ = rest.take("\u{07}") || rest.take("\u{1B}\\")
      } else if let other = rest.popFirst() {
        plain.append(other)
      }
    }
    return plain
  }
}
