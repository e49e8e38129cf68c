/// A reader of a file made of records, with the ways in which such a file can end.
protocol RecordReader {
  var input: InputBuffer { get }
  var frames: FrameRouter { get }
}

extension RecordReader {
  private var next: Place { Place(number: frames.count + 1) }

  /// The header of the next record, or nil at the end.
  @inline(__always)
  func nextHeader(_ size: Int) -> Bytes? {
    if let header = input.peek(size) { return header }
    if input.available.isEmpty { input.sink.reachEnd(at: next) } else { cutOff() }
    return nil
  }

  /// Consumes a record. It stays valid, unlike earlier ones, until the input is next asked.
  @inline(__always)
  func record(_ size: Int) -> Bytes? {
    guard size <= input.sink.limits.recordSize else {
      refuse(size)
      return nil
    }
    guard let record = input.peek(size) else {
      cutOff()
      return nil
    }
    input.consume(size)
    return record
  }

  func damaged(_ cause: String) {
    input.sink.abandon(.damaged, "the file is damaged \(position): \(cause)", at: next)
  }

  private func refuse(_ size: Int) {
    let text =
      "a record \(position) claims \(size) bytes, past the limit of "
      + "\(input.sink.limits.recordSize); the file is probably damaged"
    input.sink.abandon(.overLimit, text, at: next)
  }

  private func cutOff() {
    input.sink.abandon(.cutOff, "the file is cut off inside a record \(position)", at: next)
  }

  private var position: String {
    frames.count == 0 ? "before the first frame" : "after frame \(frames.count)"
  }
}
