import WirejigCompiler
import WirejigCore

extension SchemaWriter {
  func schema(for structure: JSONStruct, of reference: TypeReference) -> Subschema {
    guard !structure.isArray else { return schema(forArray: structure, of: reference) }
    var properties: [(key: String, schema: Subschema)] = []
    for field in structure.fields {
      let value = schema(for: field, of: reference)
      properties.append(
        (
          field.key,
          value.described(field.notes.sentences).with("default", value: field.wireDefault)
        ))
      properties += field.keys.dropFirst().map {
        (
          $0,
          value.described(["Another spelling of \(JSONValue.string(field.key)), never written."])
        )
      }
    }
    for key in structure.forbiddenKeys
    where !properties.contains(where: { $0.key.utf8.elementsEqual(key.utf8) }) {
      properties.append((key, .never))
    }
    var schema = Subschema.type("object")
    if !properties.isEmpty { schema = schema.with("properties", .table(properties)) }
    schema = schema.merging(
      .requiring(structure.fields.filter { $0.isRequired && $0.keys.count == 1 }.map(\.key)))
    if case .refused = structure.undeclaredKeys {
      schema = schema.with("additionalProperties", value: false)
    }
    if case .map(let value, _, let keys)? = structure.others?.type {
      schema = schema.with("additionalProperties", .schema(self.schema(for: value)))
      if let keys {
        let declared = Subschema.among(
          Set(structure.fields.flatMap(\.keys)).sorted().map(JSONValue.string))
        schema = schema.with("propertyNames", .schema(.any([declared, .text(matching: keys)])))
      }
    }
    schema = schema.and(structure.fields.filter { $0.keys.count > 1 }.map(oneSpelling))
    for rule in structure.rules {
      let estimate = RuleTranslator(structure).estimate(rule.condition)
      if !estimate.loose.isAlways { schema = schema.and([estimate.loose.described([rule.text])]) }
      if !estimate.isExact { schema = schema.lacking(.brokenRule, rule.text) }
    }
    return schema
  }

  private func schema(forArray structure: JSONStruct, of reference: TypeReference) -> Subschema {
    let most = structure.undeclaredKeys == .refused ? structure.fields.count : .max
    var array = Subschema.type("array").counting(
      "Items", structure.fields.count(where: \.isRequired)...most)
    let elements = structure.fields.map {
      schema(for: $0, of: reference).described($0.notes.sentences).with(
        "default", value: $0.wireDefault)
    }
    if !elements.isEmpty { array = array.with("prefixItems", .list(elements)) }
    return structure.rules.reduce(array) { $0.lacking(.brokenRule, $1.text) }
  }

  private func schema(for field: JSONField, of reference: TypeReference) -> Subschema {
    switch field.presence {
    case .constant(let value): return .among([value])
    case .tag(let value):
      guard case .jsonUnion(let union)? = reference.type.parent?.layouts[reference.version]?.body,
        let own = reference.type.parent?.layouts[reference.version]?.index(of: reference.type.name)
          .map({ union.cases[$0] })
      else { return .among([value]) }
      return .names(own.spellings, ignoringCase: union.ignoresCase)
    case .required, .optional, .defaulted:
      return field.nullIsAbsent ? schema(for: field.type).orNull : schema(for: field.type)
    }
  }

  /// Two spellings of a key count as that key twice.
  private func oneSpelling(of field: JSONField) -> Subschema {
    let each = field.keys.map { Subschema.requiring([$0]) }
    let none = field.isRequired ? [] : [Subschema.any(each).negated]
    return .always.with("oneOf", .list(each + none))
  }
}
