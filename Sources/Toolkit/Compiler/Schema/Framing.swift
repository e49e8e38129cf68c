import WirejigCore

/// What stands around a value, or is done to its bytes.
package enum Framing: Equatable, Sendable {
  /// Exactly so many bytes. With `pad`, the content may be shorter.
  case sized(Operand, pad: UInt8?)
  case prefixed(Prefix)
  /// The byte after an `escape` starts no terminator.
  case terminated([UInt8], escape: UInt8?)
  /// It ends before these bytes, or at the limit unless they are sure to follow.
  case upTo([UInt8], isFollowed: Bool = false)
  /// These bytes stand before it.
  case led([UInt8])
  /// They do unless it is the first element of its list.
  case separated([UInt8])
  /// A reader skips this byte before it.
  case skipping(UInt8, isWrittenFirst: Bool)
  case coded(Coding)
  /// These bytes stand for null.
  case missing(Marker)
  /// A type inside itself, whose layout was not known yet. Of each round of types, at least one
  /// counts towards the limit of depth.
  case nested(Extent, isCounted: Bool)

  package func extent(around inner: Extent) -> Extent {
    switch self {
    case .sized(let size, _):
      return size.constant.map(Extent.fixed) ?? .variable(atLeast: inner.minimum)
    case .prefixed(let prefix):
      return prefix.storage.extent + (inner.isFixed ? inner : .variable(atLeast: inner.minimum))
    case .terminated(let terminator, _): return .variable(atLeast: inner.minimum + terminator.count)
    case .upTo(let stop, _): return .until(.bytes(stop), atLeast: inner.minimum)
    case .led(let bytes): return .fixed(bytes.count) + inner
    case .separated, .skipping: return .variable(atLeast: 0) + inner
    case .coded(let coding): return coding.extent(around: inner)
    case .missing(let marker):
      return marker.match == .whole ? .rest(atLeast: min(marker.bytes.count, inner.minimum)) : inner
    case .nested(let extent, _): return extent
    }
  }
}

extension Coding {
  fileprivate func extent(around inner: Extent) -> Extent {
    func spelled(_ size: Int) -> Extent {
      inner.isFixed && size <= Extent.largest ? .fixed(size) : .rest(atLeast: size)
    }
    return switch kind {
    case .escaped: .rest(atLeast: inner.minimum)
    case .cobs: .rest(atLeast: inner.minimum + 1)
    case .base64: spelled((inner.minimum + 2) / 3 * 4)
    case .hex: spelled(2 * inner.minimum)
    case .shuffled: spelled(inner.minimum)
    case .trimmedZeros, .trimmedSign: .rest(atLeast: 0)
    case .halfFloat: .fixed(2)
    }
  }
}
