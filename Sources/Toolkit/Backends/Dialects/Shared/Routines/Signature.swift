import WirejigCompiler

/// What a routine takes between its cursor and the index of the version, and what it gives.
struct Signature {
  /// The runtime's class for the cursor, if it needs one.
  let cursor: String?
  let parameters: [Sort]
  let result: Sort?

  init(_ type: NamedType, _ purpose: Routine.Purpose) {
    let (own, subject) = (type.parameters.map { Sort.value($0.type) }, Sort.named(type))
    let (reader, writer) = type.isBinary ? ("Reader", "Writer") : ("Scanner", "JsonWriter")
    let caseTag = type.takesCaseTag ? [Sort.integer(type.parent?.tagKind ?? .int64)] : []
    (cursor, parameters, result) =
      switch purpose {
      case .read: (reader, caseTag + own, subject)
      case .readBody: (reader, [.integer(type.tagKind), .size] + own, subject)
      case .write, .writeBody: (writer, [subject] + own, nil)
      case .tag: (nil, [subject], .integer(type.tagKind))
      case .caseOfRaw: (nil, [.integer(type.rawKind)], subject.optional())
      case .rawOfCase: (nil, [subject], .integer(type.rawKind))
      }
  }
}
