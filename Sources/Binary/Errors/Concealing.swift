extension Wording {
  /// What stands for a secret, however long that is.
  package static var mask: String { "••••••" }
}

extension Fault {
  /// Without what it quotes, if it lies under one of some steps of a path. The empty step is all.
  func concealing(_ steps: [String]) -> Fault {
    // A fault of syntax may quote the start of any value, and a checksum tells of all that it covers.
    let isWide = code == .invalidJSON || code == .badChecksum
    guard let step = steps.first(where: { FieldPath.encloses($0, path) }) ?? (isWide ? path : nil)
    else { return self }
    // These would tell the secret by what they expect.
    let isTelling = code == .wrongConstant || code == .badChecksum || code == .inexactValue
    return Fault(
      code: code, offset: offset, path: step, expected: isTelling ? "another value" : expected,
      found: Wording.mask, message: nil, rule: rule, awaited: awaited)
  }
}

extension DecodeError {
  /// The same error, as seen from a type that leads to secrets. Its own lie under these steps of a path.
  @_documentation(visibility: internal)
  @inline(never)
  public func concealing(_ steps: [String]) -> Self { Self(fault.concealing(steps)) }
}

extension EncodeError {
  /// The same error, as seen from a type that leads to secrets. Its own lie under these steps of a path.
  @_documentation(visibility: internal)
  @inline(never)
  public func concealing(_ steps: [String]) -> Self { Self(fault.concealing(steps)) }
}
