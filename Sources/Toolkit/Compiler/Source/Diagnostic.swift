import WirejigCore

/// A fault in a spec: where it is, what it is, and the way out.
package struct Diagnostic: Error, Equatable, Sendable, CustomStringConvertible {
  package let code: Code
  package let place: SpecPlace
  package let message: String
  package let suggestion: String

  package init(_ code: Code, at place: SpecPlace, _ message: String, suggestion: String) {
    self.code = code
    self.place = place
    self.message = message
    self.suggestion = suggestion
  }

  /// The form that compilers use, with the source line and a caret.
  package var description: String {
    let (number, line) = place.file.line(at: place.range.lowerBound)
    let start = place.range.lowerBound
    let end = min(max(place.range.upperBound, start), line.upperBound)
    // A very long line is shown only around the fault.
    let before = Self.printable(place.file.text(line.lowerBound..<start)).suffix(100)
    let marked = Self.printable(place.file.text(start..<end)).prefix(100)
    let after = Self.printable(place.file.text(end..<line.upperBound)).prefix(100)
    let gutter = String(repeating: " ", count: max(5, String(number).count))
    let caret =
      String(repeating: " ", count: before.count) + "^"
      + String(repeating: "~", count: max(marked.count - 1, 0))
    return """
      \(Self.printable(place.description)): error: \(Self.printable(message)) [\(code.rawValue)]
      \((gutter + String(number)).suffix(gutter.count)) | \(before)\(marked)\(after)
      \(gutter) | \(caret) \(Self.printable(suggestion))
      """
  }

  private static func printable(_ text: String) -> String {
    text.unicodeScalars.map { $0 == "\t" ? " " : Wording.printable($0) }.joined()
  }
}

extension Diagnostic {
  /// Scripts match on these names, so none may change. docs/language.md explains each.
  package enum Code: String, CaseIterable, Sendable {
    case syntax
    case tooComplex = "too-complex"
    case missingProtocol = "missing-protocol"
    case duplicateName = "duplicate-name"
    case duplicateValue = "duplicate-value"
    case unknownProtocol = "unknown-protocol"
    case unknownType = "unknown-type"
    case unknownField = "unknown-field"
    case unknownCase = "unknown-case"
    case unknownVersion = "unknown-version"
    case unknownPeer = "unknown-peer"
    case unknownState = "unknown-state"
    case unknownFunction = "unknown-function"
    case unknownAttribute = "unknown-attribute"
    case misplacedAttribute = "misplaced-attribute"
    case badArgument = "bad-argument"
    case badValue = "bad-value"
    case badType = "bad-type"
    case badBits = "bad-bits"
    case badExpression = "bad-expression"
    case badPattern = "bad-pattern"
    case badBinding = "bad-binding"
    case missingByteOrder = "missing-byte-order"
    case notInVersion = "not-in-version"
    case changedType = "changed-type"
    case emptyType = "empty-type"
    case cycle
    case ambiguous
    case unreachable
    case notInvertible = "not-invertible"
    case failedTest = "failed-test"
  }
}
