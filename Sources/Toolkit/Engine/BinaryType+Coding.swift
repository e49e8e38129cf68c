import WirejigCompiler
import WirejigCore

/// The interpreter, for a type that may be only part of a message.
extension BinaryType {
  private var schema: Schema? { valueType.innermostReference?.type.schema }

  /// Nil unless the bytes are one valid value.
  package func decode(_ bytes: [UInt8]) -> JSONValue? {
    Evaluator.borrow(from: schema) { evaluator in
      let procedure = evaluator.procedure(.read, self, Style(for: .report), parameters: [])
      (evaluator.machine.observer, evaluator.machine.room) = (Observer(detail: .value), .max)
      return try? bytes.withUnsafeBytes {
        try procedure.readWhole($0, nil, arguments: [], on: evaluator.machine).json
      }
    }
  }

  /// - Parameter arguments: Values for the fields and parameters that it depends on.
  package func encode(
    _ value: JSONValue, arguments: [String: JSONValue] = [:], _ spelling: Spelling = []
  ) throws(EncodeError) -> [UInt8] {
    try encode(value, arguments: arguments, spelling, damage: nil)
  }

  func encode(
    _ value: JSONValue, arguments: [String: JSONValue], _ spelling: Spelling, damage: Damage?
  ) throws(EncodeError) -> [UInt8] {
    let names = paths.map(\.root)
    let arguments = arguments.filter { names.contains($0.key) }
    var style = Style(for: .report)
    (style.spelling, style.invitesDamage) = (spelling, damage != nil)
    return try Evaluator.borrow(from: schema) { evaluator throws(EncodeError) in
      let procedure = evaluator.procedure(.write, self, style, parameters: Array(arguments.keys))
      evaluator.machine.damage = damage
      defer { evaluator.machine.damage = nil }
      let write: Step = { machine in
        _ = try procedure.run(on: machine) { frame in
          for (slot, value) in zip(1..., [value] + arguments.values) { frame[slot] = .json(value) }
        }
      }
      return try ByteWriter.collect { output throws(EncodeError) in
        try evaluator.machine.run(write, on: &output)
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

extension IntegerType {
  /// The bits that stand for a raw integer. Those above its width mean nothing.
  package func bits(of raw: WideInteger) -> UInt64 {
    switch code {
    case .plain: raw.bitPattern
    case .bcd: BCD.bits(of: raw.magnitude)
    case .signMagnitude: SignMagnitude.bits(of: Int64(bitPattern: raw.bitPattern), width: kind.bits)
    }
  }

  /// Nil if the code has no such bits.
  package func raw(ofBits bits: UInt64) -> WideInteger? {
    let (unsigned, signed) = (
      bits.bitField(UInt64.self, shift: 0, width: kind.bits),
      bits.bitField(Int64.self, shift: 0, width: kind.bits)
    )
    return switch code {
    case .plain: kind.isSigned ? WideInteger(signed) : WideInteger(unsigned)
    case .bcd: (try? BCD.value(of: unsigned, at: 0)).map { WideInteger($0) }
    case .signMagnitude: WideInteger(SignMagnitude.value(of: signed, width: kind.bits))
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
