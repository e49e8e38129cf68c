import WirejigCore
import WirejigInterpreter
import WirejigSpec

/// Decides which bytes of one layer are secret, or may be.
struct Concealment {
  /// What the spec says of a byte.
  enum Cover { case nothing, free, typed }

  private static let longestHarmlessValue = 7

  let bytes: UnsafeRawBufferPointer
  let keys: SecretKeys
  /// The type can hold a secret, so whatever was not understood may be one.
  private(set) var isWary = false
  private(set) var covers: [Cover]
  /// The `@secret` fields and cases that were met, but for those inside others.
  private(set) var secrets: [Stretch] = []
  /// The offsets at which a problem may quote bytes that lie further on and are hidden.
  var mutedOffsets: Set<Int> = []
  private var isHidden: [Bool]

  /// For bytes of no known type.
  init(_ bytes: UnsafeRawBufferPointer, keys: SecretKeys) {
    (self.bytes, self.keys) = (bytes, keys)
    isHidden = Array(repeating: false, count: bytes.count)
    covers = Array(repeating: .nothing, count: bytes.count)
  }

  init(_ bytes: UnsafeRawBufferPointer, as type: NamedType, _ decoding: Decoding, keys: SecretKeys)
  {
    self.init(bytes, keys: keys)
    guard !type.notes.isSecret else {
      isWary = true
      secrets = [Stretch(kind: .secret, bytes: bytes.indices)]
      hide(bytes.indices)
      return
    }
    isWary = type.canHoldSecret
    for span in decoding.spans {
      if span.isSecret { hide(span.bytes) }
      if span.content != .unknown { cover(span.bytes, span.content == .free ? .free : .typed) }
    }
    var texts: [Range<Int>] = []
    for stretch in decoding.stretches {
      switch stretch.kind {
      case .secret:
        while secrets.last?.lies(in: stretch) == true { secrets.removeLast() }
        secrets.append(stretch)
        hide(stretch.bytes)
      case .refused(let type):
        let first = bytes[stretch.bytes.clamped(to: bytes.indices)].first
        guard first != .ascii("{"), first != .ascii("[") else { continue }
        // A long value that does not fit its field may be a secret in the wrong place.
        let isSuspect = type.canHoldSecret || stretch.bytes.count > Self.longestHarmlessValue
        cover(stretch.bytes, isSuspect ? .nothing : .typed)
      case .text(let syntax):
        texts.append(stretch.bytes)
        hideInText(stretch.bytes, syntax)
      }
    }
    guard decoding.end != nil else { return }
    for span in decoding.spans
    where !texts.contains(where: { $0.contains(span.bytes.lowerBound) }) {
      hideInBinary(span, hasFailed: !decoding.errors.isEmpty)
    }
    if !decoding.errors.isEmpty { hideUnread(after: decoding) }
  }

  func hides(_ offset: Int) -> Bool { isHidden.indices.contains(offset) && isHidden[offset] }

  func hidesAny(of range: Range<Int>) -> Bool {
    isHidden[range.clamped(to: isHidden.indices)].contains(true)
  }

  mutating func hide(_ range: Range<Int>) {
    for index in range.clamped(to: isHidden.indices) { isHidden[index] = true }
  }

  mutating func hide(from start: Int) { hide(start..<max(start, bytes.count)) }

  /// Hides what is hidden in a part that starts at `offset`.
  mutating func include(_ part: Concealment, at offset: Int = 0) {
    for index in part.isHidden.indices where part.isHidden[index] {
      hide(offset + index..<offset + index + 1)
    }
  }

  private mutating func cover(_ range: Range<Int>, _ cover: Cover) {
    for index in range.clamped(to: covers.indices) { covers[index] = cover }
  }

  private mutating func hideInBinary(_ span: FieldSpan, hasFailed: Bool) {
    let isSuspect =
      switch span.content {
      case .unknown: true
      // A short secret could be found from its checksum.
      case .checksum: !secrets.isEmpty
      // A damaged length or flag makes a field swallow its neighbours.
      case .free: hasFailed
      case .typed:
        hasFailed && span.kind == .value && span.value.string != nil && !isReadable(span.bytes)
      }
    if isWary && isSuspect { hide(span.bytes) } else { hideInUnknownText(span.bytes) }
  }

  /// The field at fault stays in view if it is a number or plain text, and not secret itself.
  private mutating func hideUnread(after decoding: Decoding) {
    let (start, fault) = (decoding.endOfFields, decoding.faultyBytes(of: bytes.count))
    hideInUnknownText(start..<max(start, bytes.count))
    if isWary {
      let isPlain = fault.map { isReadable($0) && !hidesAny(of: $0) } ?? false
      let isInSecret = secrets.contains { $0.encloses(path: decoding.errors[0].path) }
      hide(from: isPlain && !isInSecret ? fault?.upperBound ?? start : start)
      // A message that is whole by its own length, yet ends where a secret starts, has slipped.
      let hasSlipped =
        decoding.errors[0].code == .lengthMismatch && secrets.last?.bytes.isEmpty == true
      if hasSlipped, let last = decoding.spans.last, last.kind == .value { hide(last.bytes) }
    }
    if let fault, hidesAny(of: fault) { mutedOffsets.formUnion(decoding.errors.map(\.offset)) }
  }

  private func isReadable(_ range: Range<Int>) -> Bool {
    range.count <= 4 || bytes[range.clamped(to: bytes.indices)].allSatisfy { $0 >= 0x20 }
  }
}

extension Stretch {
  func encloses(path inner: String) -> Bool {
    let rest = inner.utf8.dropFirst(path.utf8.count).first
    return inner.utf8.starts(with: path.utf8)
      && (path.isEmpty || rest == nil || rest == .ascii(".") || rest == .ascii("["))
  }

  fileprivate func lies(in outer: Stretch) -> Bool {
    bytes.clamped(to: outer.bytes) == bytes && outer.encloses(path: path)
  }
}
