#if hasFeature(Embedded)
  /// Embedded Swift has no reflection, and prints no fields.
  @_documentation(visibility: internal)
  public protocol WireStruct {}

  /// The same.
  @_documentation(visibility: internal)
  public protocol WireUnion {}

  /// The same.
  @_documentation(visibility: internal)
  public protocol SecretHolder {}
#else
  /// A struct that prints the fields that it has, with their units.
  @_documentation(visibility: internal)
  public protocol WireStruct: TextOutputStreamable {
    /// By the name of the property.
    static var unitsByField: KeyValuePairs<String, String> { get }
  }

  /// A union that prints a case's value as a struct would.
  @_documentation(visibility: internal)
  public protocol WireUnion: TextOutputStreamable {
    /// The cases without their values.
    associatedtype Case
    /// Which case this is.
    var activeCase: Case { get }
    /// By the name of the case.
    static var unitsByField: KeyValuePairs<String, String> { get }
  }

  extension WireUnion {
    /// None.
    public static var unitsByField: KeyValuePairs<String, String> { [:] }

    /// Writes `heat(21.5 °C)`.
    public func write(to target: inout some TextOutputStream) {
      target.write("\(activeCase)")
      guard let (name, value) = Mirror(reflecting: self).children.first else { return }
      let unit = Self.unitsByField.first { $0.key == name }?.value
      target.write("(\(Printing.text(of: value, unit: unit) ?? "null"))")
    }
  }

  /// A type whose mirror has a ``Secret`` for each of its secrets, so that `print` and `dump` show none.
  @_documentation(visibility: internal)
  public protocol SecretHolder: CustomReflectable {}

  /// What reflection shows in place of a secret.
  @_documentation(visibility: internal)
  public struct Secret: CustomStringConvertible, CustomReflectable {
    package let value: Any

    /// Hides a value.
    public init<Value>(_ value: Value) { self.value = value }

    /// A mask.
    public var description: String { Wording.mask }
    /// It has no children.
    public var customMirror: Mirror { Mirror(self, children: [:]) }
  }

  extension WireStruct {
    /// None.
    public static var unitsByField: KeyValuePairs<String, String> { [:] }

    /// Writes `Status(state: heating, temperature: 61.9 °C)`.
    public func write(to target: inout some TextOutputStream) {
      target.write(Printing.text(of: self, units: Self.unitsByField))
    }
  }

  private enum Printing {
    static func text(of structure: Any, units: KeyValuePairs<String, String>) -> String {
      let fields = Mirror(reflecting: structure).children.compactMap { child -> String? in
        var (name, value) = (child.label ?? "", child.value)
        if let box = value as? any Box { (name, value) = (String(name.dropFirst()), box.content) }
        let unit = units.first { $0.key == name }?.value
        return text(of: value, unit: unit).map { "\(name): \($0)" }
      }
      return "\(type(of: structure))(\(fields.joined(separator: ", ")))"
    }

    /// Nil if it is absent.
    static func text(of value: Any, unit: String?) -> String? {
      if let secret = value as? Secret {
        return text(of: secret.value, unit: nil).map { _ in "\(secret)" }
      }
      let mirror = Mirror(reflecting: value)
      let parts = mirror.children.lazy.map { text(of: $0.value, unit: nil) ?? "nil" }
      var shown: String
      switch mirror.displayStyle {
      case .optional?: return mirror.children.first.map { text(of: $0.value, unit: unit) ?? "null" }
      case .collection?: shown = "[\(parts.joined(separator: ", "))]"
      default: shown = (value as? String)?.debugDescription ?? "\(value)"
      }
      if let unit { shown += " \(unit)" }
      return shown
    }
  }

  package protocol Box {
    var content: Any { get }
  }

  extension Indirect: Box {
    package var content: Any { wrappedValue }
  }
#endif
