import WirejigCore

/// Whether the bytes of a binary type are text.
enum Textuality {
  case ruledOut
  /// It holds only text, but as a binary format might.
  case possible
  /// Something in it belongs to text formats alone, such as digits or a separator.
  case certain

  init(_ parts: [Self]) {
    self = parts.contains(.ruledOut) ? .ruledOut : parts.contains(.certain) ? .certain : .possible
  }

  fileprivate init(of bytes: [UInt8]) {
    self = bytes.allSatisfy { (0x20..<0x7F).contains($0) || $0.isJSONSpace } ? .possible : .ruledOut
  }
}

extension BinaryType {
  /// Whether its bytes are text, to be shown as such and not as hex.
  package var isText: Bool {
    switch self {
    case .json(_, let syntax): return !syntax.hasItems
    case .text: return true
    case .list(let list): if case .limit = list.end, list.element.isText { return true }
    case .framed(.terminated(let terminator, _), let inner):
      return !terminator.contains(0) && inner.isText
    case .named(let reference, _):
      if case .binaryAlias(let inner) = reference.layout.body { return inner.isText }
    default: break
    }
    return textuality == .certain
  }

  var textuality: Textuality {
    switch self {
    case .scalar(_, let storage): return storage.textuality
    case .text: return .possible
    case .json(_, let syntax):
      return syntax.hasItems ? .ruledOut : syntax == .word ? .certain : .possible
    case .float, .medicalFloat, .uuid, .address, .bytes: return .ruledOut
    case .named(let reference, _): return reference.layout.textuality
    case .list(let list):
      guard case .prefixed(let prefix) = list.end else { return list.element.textuality }
      return Textuality([prefix.storage.textuality, list.element.textuality])
    case .framed(let framing, let inner):
      switch framing {
      case .nested: return .possible
      case .coded(let coding):
        switch coding.kind {
        case .base64, .hex: return .certain
        default: return .ruledOut
        }
      case .prefixed(let prefix): return Textuality([prefix.storage.textuality, inner.textuality])
      case .upTo(let bytes, _), .separated(let bytes):
        return Textuality([Textuality(of: bytes), .certain, inner.textuality])
      case .terminated(let bytes, _), .led(let bytes):
        return Textuality([Textuality(of: bytes), inner.textuality])
      case .sized(_, let byte?), .skipping(let byte, _):
        return Textuality([Textuality(of: [byte]), inner.textuality])
      case .sized, .missing: return inner.textuality
      }
    }
  }
}

extension BinaryField {
  var textuality: Textuality {
    if case .constantBytes(let bytes) = role { return Textuality(of: bytes) }
    if case .constant = role, leadingConstants.isWhole {
      return Textuality(of: leadingConstants.bytes)
    }
    return hasBytes ? type.textuality : .possible
  }
}

extension BinaryUnion {
  /// That of what tells its cases apart.
  var textuality: Textuality {
    let printable = IntegerSet([0x20...0x7E])
    return switch selection {
    case .tag(let prefix) where prefix.storage.textuality == .certain: .certain
    case .tag(let prefix):
      prefix.storage.extent == .fixed(1) && cases.allSatisfy { $0.tags.isSubset(of: printable) }
        ? .possible : .ruledOut
    case .sharedByte: .ruledOut
    case .ordered: .possible
    }
  }
}

extension IntegerStorage {
  var textuality: Textuality {
    if case .digits = innermost { .certain } else { .ruledOut }
  }
}
