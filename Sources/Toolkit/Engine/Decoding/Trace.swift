import WirejigCompiler
import WirejigCore

/// What decodings met on their way: the parts of the spec, and signs that it is the right one.
package final class Trace {
  /// A type in one version, or one of its fields or cases.
  package struct Part: Hashable {
    private let type: ObjectIdentifier
    private let version: Int
    private let member: String?

    package init(_ reference: TypeReference, member: String? = nil) {
      (type, version, self.member) = (ObjectIdentifier(reference.type), reference.version, member)
    }
  }

  package private(set) var parts: Set<Part> = []
  package internal(set) var evidence = Evidence()

  /// Nil unless they are asked for.
  package internal(set) var brokenRules: Set<CheckedRule>?

  package init(notesRules: Bool = false) { brokenRules = notesRules ? [] : nil }

  func meet(_ member: String?, of reference: TypeReference) {
    parts.insert(Part(reference))
    if let member { parts.insert(Part(reference, member: member)) }
  }
}
