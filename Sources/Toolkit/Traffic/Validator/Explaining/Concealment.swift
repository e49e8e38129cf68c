import WirejigCompiler
import WirejigCore
import WirejigEngine

/// Decides which bytes of one layer are secret, or may be, as it watches them being read.
final class Concealment: DecodingWatcher {
  /// What the spec says of a byte.
  enum Cover { case nothing, free, typed }

  private static let longestHarmlessValue = 7

  let bytes: UnsafeRawBufferPointer
  let keys: SecretKeys
  /// The type can hold a secret, so whatever was not understood may be one.
  let isWary: Bool
  private let schema: Schema?
  /// The names and keys that the spec has. Any other in a message may be part of a secret.
  private(set) lazy var declared = schema?.declaredNames ?? []

  /// Nobody chose these bytes, so what the spec has no key for is not shown.
  private let isTraffic: Bool
  private let hasFailed: Bool
  /// Something was invalid, or has no place in the spec.
  private(set) var isInDoubt: Bool
  private(set) var hidden: OffsetSet
  private(set) var lengths: OffsetSet
  /// The binary fields that take any bytes.
  private(set) var cargo: OffsetSet
  private var (typed, free, checksums): (OffsetSet, OffsetSet, OffsetSet)
  private var lastSecret: Range<Int>?
  private var lastValue: Range<Int>?
  /// The `@secret` fields and cases that a survey kept, but for those inside others.
  private(set) var secrets: [Stretch] = []
  /// The survey did not keep everything, so there may be more.
  private(set) var isAbridged = false
  /// The message is binary, and no text or secret was met in it.
  private(set) var isAllBinary = false
  /// The offsets at which a problem may quote bytes that lie further on and are hidden.
  var mutedOffsets: OffsetSet

  /// - Parameter type: Nil for bytes of no known type.
  init(
    _ bytes: UnsafeRawBufferPointer, as type: NamedType? = nil,
    keys: SecretKeys = SecretKeys(of: []),
    isTraffic: Bool = false, hasFailed: Bool = false
  ) {
    (self.bytes, self.keys, self.isTraffic, self.hasFailed) = (bytes, keys, isTraffic, hasFailed)
    (isWary, schema) = (type?.canHoldSecret ?? false, type?.schema)
    isInDoubt = hasFailed
    let none = OffsetSet(count: bytes.count)
    (hidden, lengths, cargo, typed, free, checksums) = (none, none, none, none, none, none)
    mutedOffsets = OffsetSet(count: bytes.count + 1)
    guard type?.notes.isSecret == true else { return }
    secrets = [Stretch(kind: .secret, bytes: bytes.indices)]
    hide(bytes.indices)
  }

  func meet(_ span: FieldSpan, isInText: Bool) {
    if span.isSecret || span.content == .unknown && isInText && isTraffic { hide(span.bytes) }
    if span.content == .unknown { isInDoubt = true }
    if span.content != .unknown { cover(span.bytes, span.content == .free ? .free : .typed) }
    guard !isInText else { return }
    lastValue = span.kind == .value ? span.bytes : nil
    var isSuspect = false
    switch span.content {
    case .separator: break
    case .length: lengths.insert(span.bytes)
    case .checksum: checksums.insert(span.bytes)
    case .unknown: isSuspect = true
    case .free:
      cargo.insert(span.bytes)
      // A damaged length or flag makes a field swallow its neighbours.
      isSuspect = hasFailed
    case .typed:
      isSuspect =
        hasFailed && span.kind == .value && span.value.string != nil && !isReadable(span.bytes)
    }
    if isWary && isSuspect { hide(span.bytes) } else { hideInUnknownText(span.bytes) }
  }

  func meet(_ stretch: Stretch) {
    switch stretch.kind {
    case .secret:
      lastSecret = stretch.bytes
      hide(stretch.bytes)
    case .refused(let type):
      let first = bytes[stretch.bytes.clamped(to: bytes.indices)].first
      guard first != .ascii("{"), first != .ascii("[") else { return }
      // A long value that does not fit its field may be a secret in the wrong place.
      let isSuspect = type.canHoldSecret || stretch.bytes.count > Self.longestHarmlessValue
      cover(stretch.bytes, isSuspect ? .nothing : .typed)
    case .text(let syntax): hideInText(stretch.bytes, syntax)
    }
  }

  /// Takes what is known only once the reading has ended.
  func conclude(_ decoding: Decoding) {
    isAbridged = decoding.spansLeftOut > 0
    isAllBinary = decoding.end != nil && decoding.stretches.isEmpty
    let isAllSecret = !secrets.isEmpty
    for stretch in decoding.stretches where !isAllSecret {
      guard case .secret = stretch.kind else { continue }
      while secrets.last?.lies(in: stretch) == true { secrets.removeLast() }
      secrets.append(stretch)
    }
    // A short secret could be found from its checksum.
    if lastSecret != nil { hidden.formUnion(checksums) }
    if decoding.end != nil, !decoding.errors.isEmpty { hideUnread(after: decoding) }
  }

  func hides(_ offset: Int) -> Bool { hidden.contains(offset) }

  func hidesAny(of range: Range<Int>) -> Bool { hidden.containsAny(of: range) }

  func hide(_ range: Range<Int>) { hidden.insert(range) }

  func hide(from start: Int) { hide(start..<max(start, bytes.count)) }

  /// Hides a set whose offsets count from `start`.
  func hide(_ offsets: OffsetSet, at start: Int = 0) { hidden.formUnion(offsets, at: start) }

  func cover(of range: Range<Int>) -> Cover {
    guard let first = range.first, let last = range.last else { return .typed }
    if typed.contains(first) && typed.contains(last) { return .typed }
    return free.contains(first) && free.contains(last) ? .free : .nothing
  }

  private func cover(_ range: Range<Int>, _ cover: Cover) {
    if cover == .typed { typed.insert(range) } else { typed.remove(range) }
    if cover == .free { free.insert(range) } else { free.remove(range) }
  }

  /// The field at fault stays in view if it is a number or plain text, and not secret itself.
  private func hideUnread(after decoding: Decoding) {
    let (start, fault) = (decoding.endOfFields, decoding.faultyBytes(of: bytes.count))
    hideInUnknownText(start..<max(start, bytes.count))
    if isWary {
      let isPlain = fault.map { isReadable($0) && !hidesAny(of: $0) } ?? false
      let isInSecret =
        secrets.contains { $0.encloses(path: decoding.errors[0].path) }
        || isAbridged && lastSecret?.upperBound == decoding.end
      hide(from: isPlain && !isInSecret ? fault?.upperBound ?? start : start)
      // A message that is whole by its own length, yet ends where a secret starts, has slipped.
      let hasSlipped = decoding.errors[0].code == .lengthMismatch && lastSecret?.isEmpty == true
      if hasSlipped, let lastValue { hide(lastValue) }
    }
    guard let fault, hidesAny(of: fault) else { return }
    for error in decoding.errors { mutedOffsets.insert(error.offset..<error.offset + 1) }
  }

  private func isReadable(_ range: Range<Int>) -> Bool {
    range.count <= 4 || bytes[range.clamped(to: bytes.indices)].allSatisfy { $0 >= 0x20 }
  }
}

extension Stretch {
  func encloses(path inner: String) -> Bool { FieldPath.encloses(path, inner) }

  fileprivate func lies(in outer: Stretch) -> Bool {
    bytes.clamped(to: outer.bytes) == bytes && outer.encloses(path: path)
  }
}

extension Schema {
  fileprivate var declaredNames: Set<String> {
    let types = ([self] + everyImport).flatMap(\.types).flatMap { [$0] + $0.caseStructs }
    let layouts = types.flatMap(\.layouts).compactMap { $0 }
    let keys = layouts.flatMap { layout -> [String] in
      guard case .jsonUnion(let union) = layout.body else {
        return layout.jsonStruct?.fields.flatMap(\.keys) ?? layout.binaryStruct?.fields.map(\.name)
          ?? []
      }
      return union.cases.flatMap(\.spellings).compactMap(\.string)
    }
    return Set(keys + types.flatMap { $0.shape.fields.map(\.name) + $0.shape.cases.map(\.name) })
  }
}
