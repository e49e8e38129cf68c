/// The type names that need no declaration, other than the integers.
enum BuiltInType: String, CaseIterable {
  case bool, f32, f64, medfloat16, medfloat32, string, bytes, uuid, address, date, dataURI, any,
    object

  static let commonNames =
    allCases.map(\.rawValue) + ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"]

  static func isName(_ name: String) -> Bool {
    Self(rawValue: name) != nil || IntegerKind(name: name) != nil
  }

  /// Our name for a type as C, Swift or a data sheet spells it.
  static func translation(of name: String) -> String? {
    let lower = name.lowercased()
    let plain = lower.hasSuffix("_t") ? String(lower.dropLast(2)) : lower
    for (foreign, own) in [("uint", "u"), ("sint", "i"), ("int", "i"), ("s", "i"), ("float", "f")]
    where plain.hasPrefix(foreign) && isName(own + plain.dropFirst(foreign.count)) {
      return own + plain.dropFirst(foreign.count)
    }
    return [
      "byte": "u8", "char": "u8", "int": "i32", "integer": "i64", "float": "f32", "double": "f64",
      "number": "f64", "boolean": "bool", "sfloat": "medfloat16", "varint": "u32 @varint",
      "f16": "bytes @size(2)", "float16": "bytes @size(2)", "data": "bytes", "str": "string",
    ][plain]
  }
}

extension TypeSyntax {
  var simpleName: String? {
    if case .named(let path, let arguments) = kind, path.count == 1, arguments.isEmpty {
      path[0].text
    } else {
      nil
    }
  }

  init(named name: String, at place: Place) {
    self.init(kind: .named([Name(text: name, place: place)], arguments: []), place: place)
  }
}
