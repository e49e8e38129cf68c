/// A reader of a file made of records, with the ways in which such a file can end.
protocol RecordReader {
  var input: InputBuffer { get }
  var frames: FrameRouter { get }

  /// The size of the record that these bytes start with, if its header is a likely one.
  func likelySize(ofRecordAt bytes: Bytes) -> Int?
}

extension RecordReader {
  private var next: InputPlace { InputPlace(number: frames.count + 1) }

  /// The header of the next record, or nil at the end.
  @inline(__always)
  func nextHeader(_ size: Int) -> Bytes? {
    if let header = input.peek(size) { return header }
    if input.available.isEmpty { input.sink.reachEnd(at: next) } else { cutOff(isInHeader: true) }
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
      cutOff(isInHeader: false)
      return nil
    }
    input.consume(size)
    return record
  }

  func damaged(_ cause: String) {
    let text =
      startsAnotherCapture
      ? "another capture starts \(position); give the files one by one, or join them with mergecap"
      : "the file is damaged \(position): \(cause)"
    input.sink.abandon(.damaged, text, at: next)
  }

  /// As after `cat`.
  var startsAnotherCapture: Bool {
    frames.count > 0 && !input.available.isEmpty
      && (PcapReader.recognizes(input) || input.starts(with: BtsnoopReader.magic))
  }

  private func refuse(_ size: Int) {
    let text =
      "a record \(position) claims \(size) bytes, past the limit of "
      + "\(input.sink.limits.recordSize); the file is probably damaged"
    guard !startsAnotherCapture else { return damaged(text) }
    input.sink.abandon(.overLimit, text, at: next)
  }

  /// A damaged length may also reach past the end. Then the rest does not look like one record.
  private func cutOff(isInHeader: Bool) {
    let rest = input.available
    let isOneRecord =
      isInHeader || frames.count == 0 && rest.count < 32
      || likelySize(ofRecordAt: rest) != nil
        && !rest.indices.dropFirst().contains { startsRecords(rest.from($0)) }
    guard isOneRecord, !startsAnotherCapture else {
      return damaged("the length of a record reaches past the end")
    }
    input.sink.abandon(.cutOff, "the file is cut off inside a record \(position)", at: next)
  }

  /// Whether a likely record is followed by another, or by the end.
  private func startsRecords(_ bytes: Bytes) -> Bool {
    guard let size = likelySize(ofRecordAt: bytes), size <= bytes.count else { return false }
    return size == bytes.count || likelySize(ofRecordAt: bytes.from(size)) != nil
  }

  private var position: String {
    frames.count == 0 ? "before the first frame" : "after frame \(frames.count)"
  }
}
