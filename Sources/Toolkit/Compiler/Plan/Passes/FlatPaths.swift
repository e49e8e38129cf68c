import WirejigCore

extension [Statement] {
  /// With each `path` statement replaced by its block, and noted in all that it held.
  func withFlatPaths(_ style: Style, under outer: String = "") -> Self {
    flatMap { statement -> Self in
      if case .path(let step) = statement.kind {
        return statement.blocks[0].withFlatPaths(style, under: FieldPath.join(outer, step))
      }
      var flat = statement
      flat.path = statement.canFail || style.distrustsValues && statement.spellsValue ? outer : ""
      flat.blocks = statement.blocks.map {
        $0.withFlatPaths(style, under: statement.hasInnerRoutines ? "" : outer)
      }
      return [flat]
    }
  }
}

extension Statement {
  /// Whether it writes or counts a value as it is, and so fails for one outside its type.
  package var spellsValue: Bool {
    switch kind {
    case .write(.text), .write(.bytes), .write(.float), .write(.uuid), .write(.address),
      .write(.jsonString), .write(.jsonUUID), .write(.jsonDate), .write(.jsonBool),
      .write(.jsonBase64), .write(.jsonHex):
      true
    case .set: operands[0].isCount || operands[0].isFlag
    default: false
    }
  }

  /// Whether it can fail, apart from the statements in a branch of it.
  package var canFail: Bool {
    switch kind {
    case .set, .yield, .carry, .isPacked, .continues, .endBits, .ascend, .branch, .ifPresent,
      .select, .match, .arm, .path, .note:
      false
    case .descend, .unlessNull, .fail, .check, .require, .members, .call, .inspect, .scan: true
    case .read(.rest), .read(.skipFiller), .read(.marker): false
    case .read: true
    case .convert(.unscale(let integer)): integer.machineScale != nil
    case .convert: true
    case .write(let writing): writing.canFail
    }
  }
}

extension Expression {
  fileprivate var isFlag: Bool { kind == .convert && operands[0].sort.type == .bool }
  fileprivate var isCount: Bool { kind == .count || operands.contains(where: \.isCount) }
}

extension Writing {
  fileprivate var canFail: Bool {
    switch self {
    case .integer, .bitGroup, .patch, .float, .uuid, .address, .text, .bytes, .constant, .zeros,
      .separator, .move, .removeByte, .align, .endObject, .member, .jsonConstant, .jsonBool,
      .jsonInteger, .jsonString, .jsonBase64,
      .jsonHex, .jsonUUID, .jsonDate, .element, .endElements:
      false
    case .bits, .medicalFloat, .pad, .terminate, .expectNo, .expectNoFiller, .expectOther, .code,
      .expectSize, .expectSizeAtMost, .expectSurvives,
      .expectBinaryCase, .expectJSONCase, .verifyText, .expectUnknown, .list, .document,
      .beginObject, .unknownMembers, .jsonFloat, .jsonDataURI, .jsonAny, .jsonObject, .jsonArray,
      .jsonMap, .quoted, .tagged, .otherMembers, .embedded, .beginElements, .itemBytes, .itemFloat:
      true
    }
  }
}
