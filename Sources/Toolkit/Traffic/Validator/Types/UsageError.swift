import WirejigCompiler

/// Something that the user asked for and that cannot be, with the way out.
package struct UsageError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }

  /// For a name that is none of the `choices`.
  package init(_ fault: String, _ name: String, among choices: [String]) {
    let advice = Suggestion.text(for: name, among: choices, ifNone: "there are none")
    description = "\(fault) '\(name)'; \(advice)"
  }
}
