import WirejigBinary

extension Collection<UInt8> {
  /// The bytes in pieces of uneven sizes, which follow from the bytes alone.
  package var unevenPieces: [[UInt8]] {
    var chooser = Chooser(seed: withRawBytes(InputHash.init).number)
    let largest = Swift.max(1, count >> chooser.number(in: 1...6))
    var (pieces, rest) = ([[UInt8]](), Array(self)[...])
    while !rest.isEmpty {
      let piece = rest.prefix(chooser.number(in: 1...largest))
      pieces.append(Array(piece))
      rest = rest.dropFirst(piece.count)
    }
    return pieces
  }

  /// Ways in which the bytes might arrive: unevenly, and in two at one place. Some short inputs also
  /// come byte by byte, and in two at each place.
  package var cuttings: [[[UInt8]]] {
    let (bytes, hash) = (Array(self), withRawBytes(InputHash.init).number >> 16)
    let isExhaustive = count <= 200 && hash % 32 == 0
    let places = isExhaustive ? Array(bytes.indices) : [Int(hash / 32 % UInt64(count + 1))]
    return [unevenPieces] + places.map { [Array(bytes[..<$0]), Array(bytes[$0...])] }
      + (isExhaustive ? [bytes.map { [$0] }] : [])
  }
}

extension SelfDelimitingMessage {
  /// A stream must give the same messages however it is cut, and a valid one twice must give two.
  package static func checkChunking(of bytes: UnsafeRawBufferPointer, version: Int, isValid: Bool)
    throws
  {
    let version = Array(Version.allCases)[version]
    func outcome(_ pieces: [[UInt8]]) -> (messages: [Self], faults: Int, early: Int) {
      var (stream, messages, faults) = (WireStreamDecoder<Self>(version: version), [Self](), 0)
      // Those that come before the stream is said to have ended.
      var early = 0
      for piece in pieces.map(Optional.some) + [nil] {
        if let piece { stream.append(piece) } else { stream.finish() }
        while true {
          do {
            guard let message = try stream.next() else { break }
            messages.append(message)
          } catch {
            faults += 1
          }
        }
        if piece != nil, isValid { early = messages.count }
      }
      return (messages, faults, early)
    }
    // The search after an error tries every byte, so a few must do.
    let stream = isValid ? Array(bytes) + bytes : Array(bytes.prefix(48))
    let whole = outcome([stream])
    // A NaN equals nothing.
    var holdsNaN: Bool { whole != outcome([stream]) }
    // While it waits for the rest of a message, a decoder with a sync word may find others inside.
    let word = syncWord(version: version)
    let mayNest = !word.isEmpty && (!isValid || bytes.dropFirst().count { $0 == word[0] } > 1)
    for pieces in stream.cuttings {
      let cut = outcome(pieces)
      try require(
        whole == cut || mayNest || holdsNaN,
        "a stream gives \(whole), but in pieces of \(pieces.map(\.count)) bytes \(cut)")
    }
    guard isValid, !bytes.isEmpty else { return }
    let message = try Self(decoding: bytes, version: version)
    try require(
      (whole.messages, whole.faults) == ([message, message], 0) || holdsNaN,
      "a stream of two messages gives \(whole)")
  }
}
