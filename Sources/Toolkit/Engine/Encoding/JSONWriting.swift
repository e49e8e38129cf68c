import WirejigCompiler
import WirejigCore

extension ByteWriter {
  /// - Parameter tag: How to spell the tag of the union whose case this is.
  mutating func writeJSON(
    _ value: JSONValue, as type: JSONType, _ spelling: Spelling = [], tag: JSONValue? = nil
  ) throws(EncodeError) {
    if let wrong = spelling.damage?.json(value, type) { return bytes(wrong) }
    switch type {
    case .scalar(.bool): jsonBool(try value.asBool())
    case .scalar(let scalar): text(try scalar.raw(for: value).description)
    case .spelledBool(let yes, let no): jsonString(try value.asBool() ? yes : no)
    case .float(let float):
      let number = try value.asFloat(float)
      try float.bits == 32 ? jsonNumber(Float(number)) : jsonNumber(number)
    case .string(let type): jsonString(try value.asText(type))
    case .base64(let length): jsonBase64(try value.asBytes(length: length))
    case .hex(let length, let isUpperCase):
      jsonHex(try value.asBytes(length: length), upperCase: isUpperCase)
    case .dataURI(let length):
      guard try value.asObject().members.count == 2, let mediaType = value["mediaType"]?.string,
        let data = value["data"]
      else {
        throw value.mismatch(#"an object with "mediaType" and "data""#)
      }
      try jsonDataURI(DataURI(mediaType: mediaType, data: try data.asBytes(length: length)))
    case .uuid(let isUpperCase): jsonUUID(try value.asUUID(), upperCase: isUpperCase)
    case .date: jsonDate(try value.asParsed(WireDate.self, like: "2023-11-14T22:15:23.456Z"))
    case .any: try jsonValue(value)
    case .object: try jsonObject(value.asObject())
    case .list(let element, let length):
      let elements = try value.asList(length: length)
      try jsonArray(spelling.damage?.list(elements, length) ?? elements) {
        output, value throws(EncodeError) in
        try output.writeJSON(value, as: element, spelling)
      }
    case .map(let element, let length, let keys):
      var entries: [String: JSONValue] = [:]
      for member in try value.asObject().members
      where entries.updateValue(member.value, forKey: member.key) != nil {
        throw EncodeError(.duplicateKey, expected: "each key once", found: "a repeat").within(
          key: member.key)
      }
      guard length.contains(entries.count) else { throw .wrongLength(entries.count, "key", length) }
      try jsonMap(entries, keys: keys) { output, value throws(EncodeError) in
        try output.writeJSON(value, as: element, spelling)
      }
    case .nullable(let inner):
      guard value != .null else { return json("null") }
      try writeJSON(value, as: inner, spelling)
    case .quoted(let inner):
      try quoted { output throws(EncodeError) in try output.writeJSON(value, as: inner, spelling) }
    case .named(let reference):
      let start = offset
      switch reference.layout.body {
      case .jsonStruct(let structure):
        try write(
          try value.asFields(of: reference), as: structure, spelling, tag: tag,
          version: reference.versionName)
      case .jsonUnion(let union): try write(try value.asCase(of: reference), as: union, spelling)
      case .jsonAlias(let type): try writeJSON(value, as: type, spelling)
      case .enumeration(let enumeration):
        guard enumeration.isOpen, value.caseName != nil,
          let unknown = try value[Shape.unknownKey]?.asText(TextType())
        else {
          let name = try enumeration.cases[value.asCase(of: reference).index].spellings[0]
          return try jsonValue(enumeration.ignoresCase ? spelling.cased(name) : name)
        }
        try enumeration.names.expectUnknown(unknown)
        jsonString(unknown)
      default: preconditionFailure("the checker keeps binary types out of JSON")
      }
      guard let limit = reference.layout.sizeLimit else { return }
      if let damage = spelling.damage {
        return bytes(damage.spaces(past: limit - (offset - start)))
      }
      try expectSize(atMost: limit, since: start)
    }
  }

  private mutating func write(
    _ values: [String: JSONValue], as structure: JSONStruct, _ spelling: Spelling,
    tag: JSONValue? = nil, version: String
  ) throws(EncodeError) {
    let start = offset
    try beginObject()
    for field in spelling.damage?.fields(of: structure) ?? structure.fields {
      do throws(EncodeError) {
        switch field.presence {
        case .constant(let value), .tag(let value):
          member(key: field.key)
          try writeJSON(field === structure.fields[0] ? tag ?? value : value, as: .any, spelling)
        case .required, .optional, .defaulted:
          guard
            let value = values[field.name]
              ?? (spelling.contains(.literal) ? nil : field.defaultValue)
          else {
            if field.isRequired { throw .missingField("in \(version)") }
            continue
          }
          member(key: field.key)
          try writeJSON(value, as: field.type, spelling)
        }
      } catch {
        throw error.within(key: field.name)
      }
    }
    do {
      try unknownMembers(values[Shape.unknownKey]?.asObject() ?? [:], besides: structure.keys)
    } catch {
      throw error.within(key: Shape.unknownKey)
    }
    if let key = spelling.damage?.strangeKey(for: structure) {
      member(key: key)
      json("1")
    }
    endObject()
    guard !structure.rules.isEmpty, spelling.damage == nil else { return }
    // Rules see the value as it decodes, with defaults filled in at every level.
    var decoder = Decoder(detail: .problems)
    var written = JSONScanner(bytes(from: start, to: offset), keepsValues: false)
    do { _ = try decoder.read(structure, from: &written) } catch {
      let name = structure.fields.first { FieldPath.step(key: $0.key) == error.path }?.name
      throw EncodeError(
        error.code, path: name ?? error.path, expected: error.expected, found: error.found,
        message: error.message)
    }
  }

  private mutating func write(
    _ value: (index: Int, payload: JSONValue), as union: JSONUnion, _ spelling: Spelling
  )
    throws(EncodeError)
  {
    let (match, start) = (union.cases[value.index], offset)
    let name = union.ignoresCase ? match.spellings.first.map(spelling.cased) : nil
    do {
      if let key = union.wrappingKey(of: match) {
        try beginObject()
        member(key: spelling.damage?.strikes() == true ? "unlisted" : name?.string ?? key)
        try writeJSON(value.payload, as: match.body, spelling)
        endObject()
      } else {
        try writeJSON(value.payload, as: match.body, spelling, tag: name)
      }
      if match.mayBeMisread { try union.selector.verify(value.index, in: self, since: start) }
    } catch {
      throw error.within(key: match.name)
    }
  }
}
