/// What holds for a type across all its versions, and so shapes its declaration in any language.
extension NamedType {
  package func field(named name: String) -> ValueField? {
    shape.fields.isEmpty ? nil : index(of: name).map { shape.fields[$0] }
  }

  package func valueCase(named name: String) -> ValueCase? {
    shape.cases.isEmpty ? nil : index(of: name).map { shape.cases[$0] }
  }

  /// Its cases, with ``Shape/unknownKey`` for an open enum too.
  package var caseNames: [String] {
    guard case .enumeration(let cases, _, true) = shape else { return shape.cases.map(\.name) }
    return cases.map(\.name) + [Shape.unknownKey]
  }

  package var keepsUnknownKeys: Bool {
    if case .structure(_, let keeps) = shape { keeps } else { false }
  }

  /// The integer that holds an enum's values.
  package var rawKind: IntegerKind {
    if case .enumeration(_, .integer(let range), _) = shape { range.machineKind } else { .int64 }
  }

  /// The integer that holds a union's tag.
  package var tagKind: IntegerKind {
    let ranges = layouts.compactMap { $0?.binaryUnion?.tag?.integer.kind.range }
    return (IntegerSet(ranges).bounds ?? 0...0).machineKind
  }

  /// Whether it is the struct of a case that has several tags.
  package var takesCaseTag: Bool {
    layouts.contains {
      if case .caseTag = $0?.binaryStruct?.fields.first?.role { true } else { false }
    }
  }

  /// Whether it is the struct of a binary case that has no bytes and checks nothing.
  package var isBare: Bool {
    parent != nil
      && layouts.compactMap { $0 }.allSatisfy {
        $0.binaryStruct.map { $0.steps.count == 1 && !$0.ignoresTrailingBytes } ?? false
      }
  }

  package var canBeWholeMessage: Bool {
    let hasWholeTag = layouts.allSatisfy { layout in
      guard case .tag(let tag)? = layout?.binaryUnion?.selection, case .bytes = tag.storage else {
        return true
      }
      return tag.integer.kind.bits % 8 == 0
    }
    return hasWholeTag && (format != nil || isMessage)
  }

  /// Each form that a binary field or case has. That of an alias goes by no name.
  package var binaryForms: [String: [BinaryType]] {
    var forms: [String: [BinaryType]] = [:]
    for case let layout? in layouts {
      switch layout.body {
      case .binaryStruct(let structure):
        for field in structure.fields where field.isValue {
          forms[field.name, default: []].append(field.type)
        }
      case .binaryUnion(let union):
        for item in union.cases { forms[item.name, default: []].append(item.body) }
      case .binaryAlias(let type): forms["", default: []].append(type)
      case .enumeration, .jsonStruct, .jsonUnion, .jsonAlias: break
      }
    }
    return forms
  }

  /// How a view holds each of those.
  package var holdings: [String: Holding] { binaryForms.mapValues { Holding($0) } }
}

extension ValueCase {
  /// What the case holds; nil if it declares no fields in any version.
  package var heldValue: ValueType? {
    guard let type = payload?.reference?.type, type.parent != nil,
      case .structure(let fields, false) = type.shape, fields.isEmpty
    else { return payload }
    return nil
  }
}

extension NamedType {
  /// Itself, and each type that its values are made of.
  package var everyPart: [NamedType] {
    var (found, seen, index) = ([self], Set([ObjectIdentifier(self)]), 0)
    while index < found.count {
      found += found[index].shape.valueTypes.compactMap(\.innermostReference?.type).filter {
        seen.insert(ObjectIdentifier($0)).inserted
      }
      index += 1
    }
    return found
  }
}

extension Shape {
  /// Those of its fields or cases, or what an alias stands for.
  package var valueTypes: [ValueType] {
    if case .alias(let inner) = self {
      [inner]
    } else {
      fields.map(\.type) + cases.compactMap(\.payload)
    }
  }
}
