/// What helps a reader of a stream to find a message.
extension Layout {
  /// The constants that it starts with.
  package var lead: [UInt8] {
    guard case .binaryAlias(let type) = body else { return binaryStruct?.leadingConstants ?? [] }
    return type.leadingConstants
  }

  /// Its lead, if that and its checksums or stuffing leave little to chance.
  package var syncWord: [UInt8] {
    var structure = binaryStruct
    if case .binaryAlias(let type) = body {
      structure = type.valueType.reference?.layout.binaryStruct
    }
    let start = lead
    let bits = (structure?.fields ?? []).reduce(8 * start.count) { sum, field in
      guard case .checksum(_, let checksum) = field.role, field.condition == nil else { return sum }
      return sum + checksum.width
    }
    return bits >= 16 && start.contains { $0 != 0 } || !delimiter.isEmpty ? start : []
  }

  /// The terminator of a stuffed frame, at which a reader of a stream can find its place again.
  package var delimiter: [UInt8] {
    var last = binaryStruct?.fields.last?.type
    if case .binaryAlias(let type) = body { last = type }
    if case .named(let reference, _) = last { return reference.layout.delimiter }
    let framings = last?.framings ?? []
    for case (.terminated(let terminator, nil), .coded) in zip(framings, framings.dropFirst()) {
      return terminator
    }
    return []
  }

  /// The terminator around all of it, which none of its content can hold.
  package var lineEnd: [UInt8]? {
    guard case .binaryAlias(let type) = body, case .terminated(let end, nil) = type.framings.first
    else { return nil }
    return end
  }

  /// The byte that may stand before it any number of times.
  package var filler: UInt8? {
    var first = binaryStruct?.fields.first?.type
    if case .binaryAlias(let type) = body { first = type }
    if case .named(let reference, _) = first { return reference.layout.filler }
    guard case .skipping(let byte, _) = first?.framings.first else { return nil }
    return byte
  }
}

extension TypeReference {
  /// Whether its own bytes say where it ends, as a message in a stream must.
  package var tellsItsEnd: Bool {
    switch root {
    case .binary(let type): !type.extent.runsToEnd && type.extent.minimum > 0
    case .json(_, let syntax): syntax == .json
    }
  }
}
