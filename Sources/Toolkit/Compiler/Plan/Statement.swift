import WirejigCore

/// One step of a routine. All kinds have the same parts, so that a pass need not know them.
package struct Statement: Equatable {
  package indirect enum Kind: Equatable {
    case set
    /// Gives the result of the routine, or of a block that has one. Reading goes on after it.
    case yield
    /// The first block if the operand holds, and else the second.
    case branch
    /// The same for an optional operand, whose value the first block finds in the result.
    case ifPresent
    /// Reads any JSON `null` and runs the second block; otherwise the first.
    case unlessNull

    /// The last operand of these three is an offset while decoding. Before it stand the refusal's.
    case fail(Refusal)
    /// Fails unless the first operand holds.
    case check(Refusal)
    /// Fails if the first operand is absent, and else gives its value.
    case require(Refusal)

    /// Runs the first arm whose integers hold the operand. There always is one.
    case select
    /// Runs the arm for the subject's case, which finds what the case holds in its own result.
    case match
    /// Reads a JSON object or array, and runs an arm for each declared key or place. The result takes any kept keys.
    case members(JSONStruct.UndeclaredKeys, forbidden: [String], isArray: Bool)
    /// What the one block of those three consists of.
    case arm(Arm)

    /// Leaves an integer in this cell for the next element of a list.
    case carry(Int)
    /// Sets the flags of ``Carried`` that have these names.
    case isPacked
    case continues
    /// Ends a packed struct.
    case endBits
    /// Enters and leaves a level of a type that contains itself.
    case descend
    case ascend
    /// The operands are the callee's parameters.
    case call(Callee)
    /// Errors in the block lie under this step of a path.
    case path(String)
    /// The block yields a value that conditions look at, so it is needed even when only checking.
    case inspect(Inspection)
    case note(Remark.Box)

    case read(Reading)
    case scan(Scanning)
    case write(Writing)
    case convert(Conversion)
  }

  package enum Arm: Equatable {
    case integers(IntegerSet)
    case otherwise
    case name(String)
    /// A key, its aliases, and what paths call it.
    case keys([String], label: String)
  }

  package var kind: Kind
  package var operands: [Expression] = []
  package var result: Slot?
  package var blocks: [[Statement]] = []
  /// What the `path` statements around it came to, once a pass has taken them out.
  package var path = ""

  package var refusal: Refusal? {
    switch kind {
    case .fail(let refusal), .check(let refusal), .require(let refusal): refusal
    default: nil
    }
  }

  package var isFailure: Bool { if case .fail = kind { true } else { false } }

  /// Whether its blocks are run by a primitive, any number of times, and may yield to it.
  package var hasInnerRoutines: Bool {
    switch kind {
    case .inspect, .read, .scan, .write: !blocks.isEmpty
    default: false
    }
  }

  /// A slot that a primitive fills for its block, such as the element to write.
  package var blockParameter: Slot? {
    switch kind {
    case .write(.list(let slot, _)), .write(.jsonArray(let slot)), .write(.jsonMap(let slot, _)),
      .write(.otherMembers(let slot, _, _)):
      slot
    default: nil
    }
  }

  /// Whether the result is there only inside the first block.
  package var bindsResult: Bool {
    switch kind {
    case .ifPresent, .arm: true
    default: false
    }
  }

  /// Itself and all inside it.
  package func visit(_ body: (Statement) -> Void) {
    body(self)
    for block in blocks { for statement in block { statement.visit(body) } }
  }

  /// The slots that it or anything inside it reads.
  package func forEachRead(_ body: (Slot) -> Void) {
    visit { for operand in $0.operands { operand.forEachSlot(body) } }
  }

  /// The slots that it or anything inside it sets, for the statements after.
  package func forEachWrite(_ body: (Slot) -> Void) {
    visit { if let slot = $0.result, !$0.bindsResult { body(slot) } }
  }
}

/// Why a statement fails. The comments name its operands.
package enum Refusal: Equatable {
  /// The number.
  case outOfRange(allowed: String)
  /// The integer, and the right one.
  case wrongConstant
  /// The stated length, and the real one.
  case lengthMismatch
  /// The integer.
  case unknownValue(expected: String)
  /// The count, then the least and the most that are allowed.
  case wrongLength(noun: String)
  case missingKey(String)
  /// Nil if it is the version that requires it.
  case missingField(condition: String?)
  case unexpectedField(condition: String)
  case brokenRule(String)
  case notInVersion
  case readsAsAnotherCase
  case onlyLastElement
  case followsAbsentField
}
