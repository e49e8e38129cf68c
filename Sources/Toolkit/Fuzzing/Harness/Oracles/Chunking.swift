import WirejigCore
import WirejigEngine

extension Collection<UInt8> {
  /// The bytes in pieces of uneven sizes, which follow from the bytes alone.
  package var unevenPieces: [[UInt8]] {
    var chooser = Chooser(seed: reduce(0) { $0 &* 31 &+ UInt64($1) })
    let largest = Swift.max(1, count >> chooser.number(in: 1...6))
    var (pieces, rest) = ([[UInt8]](), Array(self)[...])
    while !rest.isEmpty {
      let piece = rest.prefix(chooser.number(in: 1...largest))
      pieces.append(Array(piece))
      rest = rest.dropFirst(piece.count)
    }
    return pieces
  }
}

extension SelfDelimitingMessage {
  /// A stream must give the same messages however it is cut, and a valid one twice must give two.
  static func checkChunking(of bytes: UnsafeRawBufferPointer, version: Int, isValid: Bool) throws {
    let version = Array(Version.allCases)[version]
    func messages(_ pieces: [[UInt8]]) -> [Self?] {
      var (stream, found) = (WireStreamDecoder<Self>(version: version), [Self?]())
      for piece in pieces {
        stream.append(piece)
        // The search after an error tries every byte, so a few errors must do.
        while found.count < 4 {
          do {
            guard let message = try stream.next() else { break }
            found.append(message)
          } catch {
            found.append(nil)
          }
        }
      }
      return found
    }
    let stream = Array(bytes) + (isValid ? Array(bytes) : [])
    let (whole, cut) = (messages([stream]), messages(stream.unevenPieces))
    // A NaN equals nothing.
    guard whole.allSatisfy({ $0 == $0 }) else { return }
    try require(whole == cut, "a stream gives \(whole), but in pieces \(cut)")
    guard isValid, !bytes.isEmpty else { return }
    let message = try Self(decoding: bytes, version: version)
    try require(whole == [message, message], "a stream of two messages gives \(whole)")
  }
}
