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
  /// The types being read, outermost first.
  private var owners: [TypeReference] = []

  package init() {}

  func enter(_ reference: TypeReference) {
    owners.append(reference)
    parts.insert(Part(reference))
  }

  func leave() { owners.removeLast() }

  /// Notes a field or case of the type being read.
  func meet(_ member: String) {
    if let owner = owners.last { parts.insert(Part(owner, member: member)) }
  }

  func meet(_ name: String, of enumeration: TypeReference) {
    parts.formUnion([Part(enumeration), Part(enumeration, member: name)])
  }
}
