extension Routine {
  /// For a language whose errors are a code and an offset. A refusal keeps only its test and that offset.
  package func withoutWording(isEncoding: Bool) -> Routine {
    func strip(_ statement: Statement) -> Statement {
      var plain = statement
      plain.blocks = statement.blocks.map { $0.map(strip) }
      guard statement.refusal != nil else { return plain }
      let test = statement.operands.prefix(statement.isFailure ? 0 : 1)
      plain.operands = Array(test + statement.operands.suffix(isEncoding ? 0 : 1))
      return plain
    }
    let body = body.map(strip).tidied(slotCount: slotCount)
    return Routine(parameters: parameters, body: body, slotCount: slotCount)
  }
}
