import WirejigCompiler
import WirejigCore

extension SizeBounds {
  /// A form and an envelope have none, as their encoder needs room for more than the message.
  func most(_ type: JSONType, _ syntax: TextSyntax) -> Int {
    switch syntax.kind {
    case .form, .envelope: Self.none
    default: most(type, in: Medium(syntax), inside: [])
    }
  }

  /// - Parameter outer: The types around it.
  private func most(_ type: JSONType, in medium: Medium, inside outer: Set<TypeReference>) -> Int {
    func most(_ inner: JSONType) -> Int { self.most(inner, in: medium, inside: outer) }
    func string(_ size: Int) -> Int { medium.framed(min(size, Self.none)) }
    func base64(_ size: Int) -> Int { string((min(size, Self.none) + 2) / 3 * 4) }
    let size: Int
    switch type {
    case .scalar(let scalar):
      let ends =
        scalar.integer.allowed.bounds.map { [$0.lowerBound.json, $0.upperBound.json] } ?? []
      let missing = scalar.integer.missing.map { [$0.json] } ?? []
      size =
        (scalar.valueType == .bool ? [.bool(false)] : ends + missing).map(medium.size).max() ?? 0
    case .spelledBool(let yes, let no):
      size = max(medium.size(of: .string(yes)), medium.size(of: .string(no)))
    case .float(let float):
      size = medium == .json ? "-1.2345678901234567e-308".count : 1 + float.bits / 8
    // JSON spells a control character in six bytes.
    case .string(let text):
      size = string((medium == .json ? 6 : 1) * min(text.length.upperBound, Self.none))
    case .base64(let length): size = base64(length.upperBound)
    case .hex(let length, _): size = string(2 * min(length.upperBound, Self.none))
    case .byteString(let length): size = string(length.upperBound)
    case .uuid: size = string(36)
    case .date: size = string("2026-01-01T00:00:00.123456789Z".count)
    case .dataURI, .any, .object, .map: size = Self.none
    case .list(let element, let length):
      size = medium.framed(min(length.upperBound, Self.none) * (most(element) + medium.gap))
    case .nullable(let inner): size = max(most(inner), medium.size(of: .null))
    case .quoted(let inner): size = string(2 * self.most(inner, in: .json, inside: outer))
    case .tagged(let inner, let number):
      size = medium.size(of: WideInteger(number).json) + most(inner)
    case .embedded(let reference, let spelling):
      let inner = self.most(reference.whole)
      size =
        spelling == .base64 ? base64(inner) : string(spelling == .byteString ? inner : 2 * inner)
    case .named(let reference):
      guard !outer.contains(reference) else { return Self.none }
      let work = { self.most(reference.layout, in: medium, inside: outer.union([reference])) }
      // An enum of strings serves several formats, and has another size in each.
      size = reference.layout.enumeration != nil ? work() : self.most(reference, work)
    }
    return min(size, Self.none)
  }

  private func most(_ layout: Layout, in medium: Medium, inside outer: Set<TypeReference>) -> Int {
    func member(_ key: String?, _ size: Int) -> Int {
      size + medium.gap
        + (key.map { medium == .protobuf ? 0 : medium.size(of: .string($0)) + medium.gap } ?? 0)
    }
    switch layout.body {
    case .jsonAlias(let type): return most(type, in: medium, inside: outer)
    case .enumeration(let enumeration):
      return enumeration.isOpen
        ? Self.none : enumeration.cases.map { medium.size(of: $0.spellings[0]) }.max() ?? 0
    case .jsonUnion(let union):
      let sizes = union.cases.map { own in
        let size = most(own.body, in: medium, inside: outer)
        return union.wrappingKey(of: own).map { medium.framed(member($0, size)) } ?? size
      }
      return sizes.max() ?? 0
    case .jsonStruct(let structure):
      if case .kept = structure.undeclaredKeys { return Self.none }
      let sizes = structure.allFields.map { field in
        switch field.presence {
        case .constant(let value), .tag(let value):
          member(field.isElement ? nil : field.key, medium.size(of: value))
        default:
          member(field.isElement ? nil : field.key, most(field.type, in: medium, inside: outer))
        }
      }
      return medium.framed(sizes.reduce(0, +))
    default: return Self.none
    }
  }
}

extension Medium {
  /// What may stand before a member or element: a comma or colon, or a field's number.
  fileprivate var gap: Int { self == .json ? 1 : self == .protobuf ? 5 : 0 }

  /// With the quotes, brackets or length around so many bytes.
  fileprivate func framed(_ size: Int) -> Int {
    size + (self == .json ? 2 : self == .word ? 0 : self.size(of: WideInteger(size).json))
  }

  fileprivate func size(of value: JSONValue) -> Int {
    guard self == .protobuf else { return spelling(of: value).count }
    if case .string(let text) = value { return framed(text.utf8.count) }
    // The same number may be a varint, in zigzag or not, or have a fixed size.
    guard let integer = WideInteger(value), !integer.isNegative else { return 10 }
    return max(8, (71 - integer.magnitude.leadingZeroBitCount) / 7)
  }
}
