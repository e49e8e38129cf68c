import WirejigCore
import WirejigInterpreter

/// One layer of a record, field by field. What is masked is not in it, so no report can let it out.
package struct Explanation {
  /// What stands for a masked value, however long that is.
  package static let mask = "••••••"

  /// It has no bytes and no value.
  package var verdict: Verdict
  /// Nil where a byte is masked.
  package var bytes: [UInt8?]
  /// One that is masked, if only in part, is secret and has no value.
  package var spans: [FieldSpan] = []
  /// The case of a message that is a union, as far as that is known.
  package var caseName: String?
  /// The values that could not be read, where their bytes are known.
  package var faults: [Range<Int>] = []
  /// Where a payload starts in its packet. Nil if it was put together from several.
  package var offset: Int?
}

extension Explanation {
  init(_ verdict: Verdict, _ decoding: Decoding?, _ concealment: Concealment?) {
    self.init(
      verdict: concealment?.masking(verdict) ?? verdict,
      bytes: verdict.bytes.indices.map { concealment?.hides($0) == true ? nil : verdict.bytes[$0] })
    (self.verdict.bytes, self.verdict.value) = (UnsafeRawBufferPointer(start: nil, count: 0), nil)
    guard let decoding else { return }
    for stretch in decoding.stretches {
      if case .refused = stretch.kind { faults.append(stretch.bytes) }
    }
    if let range = decoding.faultyBytes(of: bytes.count) { faults.append(range) }
    spans = decoding.spans
    if let concealment {
      spans = concealment.masking(spans)
    } else {
      for index in spans.indices { spans[index].isSecret = false }
    }
    let tag = spans.first { $0.kind == .tag && $0.path == "tag" }
    caseName = tag?.value.string ?? verdict.type.caseName(of: decoding.value)
  }
}

extension Decoding {
  /// Where the last thing that was read of a binary message ends.
  var endOfFields: Int {
    let texts = stretches.filter { if case .text = $0.kind { true } else { false } }
    return (spans.map(\.bytes) + texts.map(\.bytes)).map(\.upperBound).max() ?? 0
  }

  /// The bytes of the binary field at which reading stopped, unless it is their number that is wrong.
  func faultyBytes(of count: Int) -> Range<Int>? {
    guard let end, let error = errors.first, case let start = endOfFields, error.offset >= start,
      start < count, ![.truncated, .trailingBytes, .lengthMismatch].contains(error.code)
    else { return nil }
    return start..<min(count, max(end, error.offset + 1))
  }
}
