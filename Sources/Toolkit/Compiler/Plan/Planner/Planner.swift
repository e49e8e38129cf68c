import WirejigCore

/// Lowers one type in one version to the statements of one routine. Each kind of construct has an
/// extension of its own, and is lowered nowhere else.
///
/// A `read` adds the statements that it needs and returns the value. An expression with an offset
/// in it holds only until the next statement that reads or writes bytes.
final class Planner {
  /// Nil for a type that has no name.
  let reference: TypeReference?
  let style: Style
  let isEncoding: Bool
  /// How a view holds each field or case.
  let holdings: [String: Holding]
  /// How each field and parameter is reached from here.
  var scope = ScopedTable<String, Expression>()
  var facts = Facts()
  /// While set, no remarks are made.
  var isQuiet: Bool
  private var statements: [Statement] = []
  /// The field or case at hand. Slots are numbered within it, so that versions agree on them.
  private var topic: SlotSupply.Topic
  let slots: SlotSupply

  init(
    _ reference: TypeReference?, style: Style, isEncoding: Bool, holdings: [String: Holding] = [:],
    slots: SlotSupply = SlotSupply()
  ) {
    (self.reference, self.style) = (reference, style)
    (self.isEncoding, self.holdings, self.slots) = (isEncoding, holdings, slots)
    (isQuiet, topic) = (style.audience == .codec && !style.showsFields, slots.topic(""))
    slots.startVersion()
  }

  /// Whether values are JSON, which may lack or hold anything until it is checked.
  var isLoose: Bool { style.audience != .codec }

  func slot(_ name: String, _ sort: Sort) -> Slot { slots.fresh(name, sort, in: topic) }

  func about<Value>(_ name: String, _ build: () -> Value) -> Value {
    let outer = topic
    topic = slots.topic(name)
    defer { topic = outer }
    return build()
  }

  func emit(
    _ kind: Statement.Kind, _ operands: [Expression] = [], into result: Slot? = nil,
    blocks: [[Statement]] = []
  ) {
    var statement = Statement(kind: kind, operands: operands, result: result, blocks: blocks)
    // A screen words no errors.
    if style.audience == .screen, statement.refusal != nil {
      statement.operands = statement.isFailure ? [] : [operands[0]]
    }
    statements.append(statement)
  }

  func emit(_ block: [Statement]) { statements += block }

  /// Adds a statement that has a result.
  func compute(
    _ kind: Statement.Kind, _ operands: [Expression] = [], as name: String, _ sort: Sort,
    blocks: [[Statement]] = []
  ) -> Expression {
    let result = slot(name, sort)
    emit(kind, operands, into: result, blocks: blocks)
    return Expression(result)
  }

  /// The same for one whose block yields the result.
  func compute(
    _ kind: Statement.Kind, _ operands: [Expression] = [], as name: String, _ sort: Sort,
    yielding value: () -> Expression
  ) -> Expression {
    compute(kind, operands, as: name, sort, blocks: [block { yield(value()) }])
  }

  func set(_ slot: Slot, _ value: Expression) { emit(.set, [value], into: slot) }

  func yield(_ value: Expression) { emit(.yield, [value]) }

  /// Keeps a value for later.
  func bind(_ value: Expression, as name: String) -> Expression {
    value.slot != nil || value.integer != nil || value.truth != nil
      ? value : compute(.set, [value], as: name, value.sort)
  }

  func mark(_ name: String = "start") -> Expression { bind(.offset, as: name) }

  /// The statements that `build` adds. What it learns holds on after them.
  func capture(_ build: () -> Void) -> [Statement] {
    let count = statements.count
    build()
    defer { statements.removeLast(statements.count - count) }
    return Array(statements[count...])
  }

  /// The same for statements that may not run.
  func block(_ build: () -> Void) -> [Statement] {
    let marks = (scope.mark, facts.mark)
    defer {
      scope.undo(to: marks.0)
      facts.undo(to: marks.1)
    }
    return capture(build)
  }

  /// Puts what `build` adds inside a statement, unless that is nil.
  func wrap<Value>(_ kind: Statement.Kind?, _ operands: [Expression] = [], _ build: () -> Value)
    -> Value
  {
    guard let kind else { return build() }
    let count = statements.count
    let value = build()
    let inner = Array(statements[count...])
    statements.removeLast(inner.count)
    emit(kind, operands, blocks: [inner])
    return value
  }

  func within<Value>(_ step: String, _ build: () -> Value) -> Value {
    wrap(step.isEmpty || style.audience == .screen ? nil : .path(step), [], build)
  }

  func arm(_ arm: Statement.Arm, binding slot: Slot? = nil, _ build: () -> Void) -> Statement {
    Statement(kind: .arm(arm), result: slot, blocks: [block(build)])
  }

  func callee(_ target: TypeReference, _ purpose: Routine.Purpose) -> Callee {
    let isOwn = target.type.schema === reference?.type.schema
    return Callee(type: target.type, purpose: purpose, version: isOwn ? nil : target.version)
  }

  /// Holds what `build` reads or writes to a type's size limit.
  func limitingSize<Value>(to limit: Int?, inJSON: Bool = false, _ build: () -> Value) -> Value {
    guard let limit else { return build() }
    let start = inJSON && !isEncoding ? startOfValue() : mark()
    let value = build()
    if !isEncoding {
      emit(inJSON ? .scan(.expectSize(atMost: limit)) : .read(.expectSize(atMost: limit)), [start])
    } else if !style.invitesDamage {
      emit(.write(.expectSizeAtMost(limit)), [start])
    } else if inJSON {
      note(.damage(.spaces(limit: limit)), [start])
    }
    return value
  }
}
