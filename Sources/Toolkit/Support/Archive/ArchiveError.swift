/// Why an archive, or a file on its way into or out of one, was refused.
package struct ArchiveError: Error, Equatable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}
