/// Why fuzzing could not start or go on. It is never a finding.
package struct FuzzError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}
