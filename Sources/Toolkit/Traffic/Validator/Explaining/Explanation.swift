import WirejigCore
import WirejigEngine

/// One layer of a record, field by field. It hands out nothing that is masked, so no report can let
/// that out. Like its record, it borrows the bytes.
package struct Explanation {
  /// Nil where a byte is masked.
  package struct Bytes: RandomAccessCollection {
    fileprivate let raw: UnsafeRawBufferPointer
    fileprivate let concealment: Concealment?

    package var startIndex: Int { 0 }
    package var endIndex: Int { raw.count }

    package subscript(offset: Int) -> UInt8? {
      concealment?.hides(offset) == true ? nil : raw[offset]
    }
  }

  package static let mask = ValuePrinter.mask

  /// Whether a value is the mask, or hex with some masked bytes.
  package static func isMask(_ text: String) -> Bool {
    let rest = text.filter { !$0.isHexDigit }
    return rest.count >= 2 && rest.allSatisfy(mask.contains)
  }

  /// It has no bytes.
  package var verdict: Verdict
  package let bytes: Bytes
  /// One that is masked, if only in part, is secret and has no value.
  package var spans: [FieldSpan] = []
  /// How many more there are than any report would list.
  package private(set) var spansLeftOut = 0
  /// Where the last of them all ends.
  package private(set) var endOfFields = 0
  /// The case of a message that is a union, as far as that is known.
  package private(set) var caseName: String?
  /// The values that could not be read, where their bytes are known.
  package private(set) var faults: [Range<Int>] = []
  /// Where a payload starts in its packet. Nil if it was put together from several.
  package internal(set) var offset: Int?
  /// Nil unless the bytes decode.
  private var interpreter: Interpreter?

  init(_ reading: Explainer.Reading) {
    let concealment = reading.concealment
    verdict = concealment?.masking(reading.verdict) ?? reading.verdict
    verdict.bytes = UnsafeRawBufferPointer(start: nil, count: 0)
    bytes = Bytes(raw: reading.verdict.bytes, concealment: concealment)
    guard let decoding = reading.decoding else { return }
    if decoding.errors.isEmpty || verdict.soundBytes != nil { interpreter = reading.interpreter }
    for stretch in decoding.stretches {
      if case .refused = stretch.kind { faults.append(stretch.bytes) }
    }
    if let range = decoding.faultyBytes(of: bytes.count) { faults.append(range) }
    (spansLeftOut, endOfFields) = (decoding.spansLeftOut, decoding.endOfFields)
    spans = concealment?.masking(decoding.spans) ?? decoding.spans
    for index in spans.indices where concealment == nil { spans[index].isSecret = false }
    let tag = spans.first { $0.kind == .tag && $0.path == "tag" }
    caseName = tag?.value.string ?? verdict.type.caseName(of: decoding.value)
  }

  package var isMasked: Bool { bytes.concealment?.hidden.isEmpty == false }

  package var hasValue: Bool { interpreter != nil }

  /// Hands over the value as JSON, piece by piece.
  package func printValue(_ write: (String) -> Void) {
    withoutActuallyEscaping(write) { write in
      let printer = ValuePrinter(hides: bytes.concealment?.hidesAny(of:), write: write)
      let sound = UnsafeRawBufferPointer(rebasing: bytes.raw.prefix(verdict.soundBytes ?? .max))
      interpreter?.print(sound, to: printer)
    }
  }

  /// The bytes with a filler for what is masked. Lengths and quotes stay, so that it mostly decodes.
  package var scrubbed: [UInt8] {
    guard let concealment = bytes.concealment else { return Array(bytes.raw) }
    return bytes.raw.enumerated().map { offset, byte in
      let isEdge = !concealment.hides(offset - 1) || !concealment.hides(offset + 1)
      let isKept = concealment.lengths.contains(offset) || isEdge && byte == .ascii("\"")
      return concealment.hides(offset) && !isKept ? .ascii("1") : byte
    }
  }
}

extension Decoding {
  /// The bytes of the binary field at which reading stopped, unless it is their number that is wrong.
  func faultyBytes(of count: Int) -> Range<Int>? {
    guard let end, let error = errors.first, case let start = endOfFields, error.offset >= start,
      start < count, ![.truncated, .trailingBytes, .lengthMismatch].contains(error.code)
    else { return nil }
    return start..<min(count, max(end, error.offset + 1))
  }
}
