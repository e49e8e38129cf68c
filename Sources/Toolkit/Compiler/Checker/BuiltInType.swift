/// The type names that need no declaration, other than the integers.
enum BuiltInType: String, CaseIterable {
  case bool, f32, f64, medfloat16, medfloat32, string, bytes, uuid, address, date, dataURI, any,
    object

  /// These yield to a spec's own types of the same names.
  static let laterNames = ["f16", "uuid16", "uuid32"]

  static func isName(_ name: String) -> Bool {
    Self(rawValue: name) != nil || IntegerKind(name: name) != nil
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

  init(named name: String, at place: SpecPlace) {
    self.init(kind: .named([Name(text: name, place: place)], arguments: []), place: place)
  }
}
