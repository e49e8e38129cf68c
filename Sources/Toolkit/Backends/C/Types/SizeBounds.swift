import WirejigCompiler
import WirejigCore

/// Works out the size of a buffer that any value of a type can be encoded into. ``Extent/largest`` stands for none.
final class SizeBounds {
  static let none = Extent.largest

  private var known: [TypeReference: Int] = [:]

  /// How much more an encoder may write than it leaves, and whether some limit hides that.
  private var (slack, isCapped) = (0, false)

  /// Of a whole message in any of its versions.
  static func most(of type: NamedType) -> Int? { Self().most(of: type) }

  private func capped(_ size: Int, at limit: Int?) -> Int {
    guard let limit, limit < size else { return size }
    isCapped = true
    return limit
  }

  private func most(of type: NamedType) -> Int? {
    let sizes = type.versions.map { version -> Int in
      switch TypeReference(type, version: version).root {
      case .binary(let root): most(root)
      case .json(let root, let syntax): most(root, syntax)
      }
    }
    return sizes.max().flatMap { (0...$0 + (isCapped ? slack : 0)).most }
  }

  func most(_ reference: TypeReference, _ work: () -> Int) -> Int {
    if let size = known[reference] { return size }
    // A type that is met inside itself has no end.
    known[reference] = Self.none
    let size = capped(min(work(), Self.none), at: reference.layout.sizeLimit)
    known[reference] = size
    return size
  }

  func most(_ type: BinaryType, in structure: BinaryStruct? = nil) -> Int {
    capped(
      min(Self.none, unclamped(type, in: structure)),
      at: type.extent.isFixed && !type.isNested ? type.extent.minimum : nil)
  }

  private func unclamped(_ type: BinaryType, in structure: BinaryStruct?) -> Int {
    switch type {

    case .scalar(let scalar, let storage):
      return most(Prefix(integer: scalar.integer, storage: storage))
    case .text(let text): return text.length.upperBound
    case .bytes(let length): return length.upperBound
    case .float, .medicalFloat, .uuid, .address: return type.extent.minimum
    case .json(let inner, let syntax): return most(inner, syntax)
    case .framed(let framing, let inner):
      return most(framing, around: most(inner, in: structure), in: structure)
    case .named(let reference, _): return most(reference) { most(reference.layout) }
    case .list(let list):
      guard let count = list.mostElements(in: structure) else { return Self.none }
      var size = count * most(list.element, in: structure)
      if case .prefixed(let prefix) = list.end { size += most(prefix) }
      if case .sentinel = list.end { size += 1 }
      return size
    }
  }

  private func most(_ layout: Layout) -> Int {
    switch layout.body {
    case .binaryStruct(let structure): most(structure)
    case .binaryAlias(let type): most(type)
    case .binaryUnion(let union):
      (union.tag.map(most) ?? 0) + (union.cases.map { most($0.body) }.max() ?? 0)
    default: Self.none
    }
  }

  private func most(_ stored: Prefix) -> Int {
    switch stored.storage {
    case .bytes(let count, _): return count
    case .varint(let format): return (format.bits + 6) / 7
    case .bits: return 0
    case .packed: return (stored.integer.kind.bits + 7) / 8
    case .longForm(let head, let forms):
      return most(head) + (forms.map { most($0.number) }.max() ?? 0)
    case .delta(let step, _, .first(let first)): return max(most(step), most(first))
    case .delta(let inner, _, _): return most(inner)
    case .sticky(let inner, _, _):
      slack += 1
      return most(inner)
    case .digits(let digits):
      let (range, places) = (stored.integer.kind.range, digits.places.upperBound)
      let count = String(
        max(range.lowerBound.magnitude, range.upperBound.magnitude), radix: Int(digits.radix)
      ).count
      let signs =
        (range.lowerBound.isNegative || digits.isSignWritten ? 1 : 0) + (places > 0 ? 1 : 0)
      return digits.size ?? signs + max(count, digits.whole + places)
    }
  }

  private func most(_ framing: Framing, around inner: Int, in structure: BinaryStruct?) -> Int {
    switch framing {
    case .sized(let size, let pad):
      return capped(pad == nil ? inner : Self.none, at: size.most(in: structure))
    case .prefixed(let prefix):
      return most(prefix) + capped(inner, at: prefix.measure.most(statedBy: prefix.integer))
    case .terminated(let bytes, _), .led(let bytes), .separated(let bytes):
      return inner + bytes.count
    case .skipping(_, let isWritten): return inner + (isWritten ? 1 : 0)
    case .missing(let marker): return max(inner, marker.bytes.count)
    case .upTo: return inner
    case .nested: return Self.none
    case .coded(let coding):
      switch coding.kind {
      case .escaped, .hex: return 2 * inner
      case .cobs: return inner + inner / 254 + 1
      case .base64: return (inner + 2) / 3 * 4
      case .shuffled: return inner
      case .halfFloat: return 2
      case .trimmedZeros, .trimmedSign:
        slack += inner
        return inner
      }
    }
  }

  private func most(_ structure: BinaryStruct) -> Int {
    var sizes = [Int](repeating: 0, count: (structure.fields.map(\.mark).max() ?? 0) + 1)
    var caps: [(span: Range<Int>, most: Int)] = []
    for case .bits(let group) in structure.steps { sizes[group.fields[0].mark] = group.byteCount }
    var counted: [String: Int] = [:]
    let isMeasured = structure.fields.contains { if case .size = $0.role { true } else { false } }
    for field in structure.fields {
      var size = most(field.type, in: structure)
      switch field.role {
      case .constantBytes(let bytes): size = bytes.count
      case .reserved: size = field.type.extent.minimum
      case .padding(let padding):
        size = padding.size - (padding.isAlignment ? 1 : 0)
        if !padding.isAlignment, field.condition == nil {
          caps.append((0..<field.mark + 1, padding.size))
        }
      case .size(let span, let measure) where field.condition == nil:
        if let most = measure.most(statedBy: field.integer), !span.isEmpty {
          caps.append((span, most))
        }
      // Of the fields with one name, only one is there.
      case .value where !isMeasured:
        let before = counted[field.name] ?? 0
        (size, counted[field.name]) = (max(0, size - before), max(size, before))
      default: break
      }
      sizes[field.mark] += size
    }
    var applied: [Range<Int>] = []
    for (span, most) in caps.sorted(by: { $0.span.count < $1.span.count })
    where applied.allSatisfy({ !$0.overlaps(span) || $0.clamped(to: span) == $0 }) {
      let span = span.clamped(to: sizes.indices)
      sizes[span] = ArraySlice(
        [capped(sizes[span].reduce(0, +), at: most)]
          + repeatElement(0, count: max(0, span.count - 1)))
      applied.append(span)
    }
    return sizes.reduce(0, +)
  }
}
