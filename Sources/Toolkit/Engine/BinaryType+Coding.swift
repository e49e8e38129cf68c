import WirejigCompiler
import WirejigCore

/// The interpreter, for a type that may be only part of a message.
extension BinaryType {
  /// Nil unless the bytes are one valid value.
  package func decode(_ bytes: [UInt8]) -> JSONValue? {
    Evaluator.borrow(from: valueType.innermostReference?.type.schema) { evaluator in
      let procedure = evaluator.procedure(.read, self, Style(for: .report), parameters: [])
      (evaluator.machine.observer, evaluator.machine.room) = (Observer(detail: .value), .max)
      return try? bytes.withUnsafeBytes {
        try procedure.readWhole($0, nil, arguments: [], on: evaluator.machine).json
      }
    }
  }
}

extension TypeReference {
  /// The whole message, with text as one more binary type.
  package var binaryRoot: BinaryType {
    switch root {
    case .binary(let type): type
    case .json(let type, let syntax): .json(type, syntax)
    }
  }
}

extension Scalar {
  /// Nil if the field does not allow the value.
  package func raw(for value: JSONValue) -> WideInteger? {
    switch self {
    case .bool: return (try? value.asBool()).map { $0 ? 1 : 0 }
    case .integer(let integer): return try? integer.raw(for: value)
    case .enumeration(let reference, let integer):
      guard let (name, unknown) = try? value.asCase(of: reference),
        let enumeration = reference.layout.enumeration
      else { return nil }
      let known = reference.layout.index(of: name).map { enumeration.cases[$0].raw }
      let raw = try? integer.raw(for: known?.json ?? unknown)
      return known != nil || raw.map(enumeration.raws.contains) == false ? raw : nil
    }
  }
}
