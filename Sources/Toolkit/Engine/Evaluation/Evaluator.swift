import WirejigCompiler
import WirejigCore

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Runs the plan. It keeps the procedures that it has made, and serves one thread at a time.
final class Evaluator {
  private struct Key: Hashable {
    let reference: TypeReference
    let purpose: Routine.Purpose
    var isMessage = false
    let style: Style
    let demand: Demand
  }

  let machine = Machine()
  private var procedures: [Key: Procedure] = [:]

  func procedure(
    _ purpose: Routine.Purpose, of reference: TypeReference, _ style: Style, _ demand: Demand,
    isResultWanted: Bool
  ) -> Procedure {
    var style = style
    style.buildsValues = demand.buildsValues
    style.givesResult = isResultWanted || purpose == .caseOfRaw || purpose.isEncoding
    return cached(Key(reference: reference, purpose: purpose, style: style, demand: demand)) {
      procedure(reference, style, demand, isEncoding: purpose.isEncoding) { [style] in
        reference.routine(purpose, style)
      }
    }
  }

  /// Reads or writes a whole message, and takes the type's parameters.
  func procedure(
    forMessage reference: TypeReference, _ style: Style, to purpose: Routine.Purpose = .read
  ) -> Procedure {
    let demand = Demand(keepsValues: style.buildsValues)
    return cached(
      Key(reference: reference, purpose: purpose, isMessage: true, style: style, demand: demand)
    ) {
      if purpose == .read, case .json(let type, _) = reference.root {
        return procedure(for: type, style)
      }
      return procedure(
        purpose, reference.binaryRoot, style, parameters: reference.layout.parameters)
    }
  }

  func procedure(for type: JSONType, _ style: Style) -> Procedure {
    procedure(nil, style, Demand(keepsValues: style.buildsValues), medium: .json) {
      type.routine(style)
    }
  }

  func procedure(
    _ purpose: Routine.Purpose, _ type: BinaryType, _ style: Style, parameters: [Parameter]
  ) -> Procedure {
    procedure(nil, style, Demand(keepsValues: style.buildsValues), isEncoding: purpose.isEncoding) {
      type.routine(purpose, style, parameters: parameters)
    }
  }

  private func cached(_ key: Key, _ make: () -> Procedure) -> Procedure {
    if let known = procedures[key] { return known }
    let procedure = make()
    procedures[key] = procedure
    return procedure
  }

  private func procedure(
    _ reference: TypeReference?, _ style: Style, _ demand: Demand, isEncoding: Bool = false,
    medium: StepBuilder.Medium = .bytes, _ plan: @escaping () -> Routine
  ) -> Procedure {
    Procedure { [unowned self] in
      let isJSON = reference?.type.format.map { $0 != .binary } ?? false
      let builder = StepBuilder(
        self, reference, style, demand, medium: isEncoding ? .output : isJSON ? .json : medium)
      return builder.body(of: plan())
    }
  }
}

extension Evaluator {
  nonisolated(unsafe) private static let lock = {
    let lock = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    pthread_mutex_init(lock, nil)
    return lock
  }()

  /// Lends an evaluator that earlier calls on the same Schema have warmed up.
  static func borrow<Value, Failure>(
    from schema: Schema?, _ body: (Evaluator) throws(Failure) -> Value
  ) throws(Failure) -> Value {
    pthread_mutex_lock(lock)
    let evaluator = schema?.idleEvaluators.popLast() as? Evaluator ?? Evaluator()
    pthread_mutex_unlock(lock)
    defer {
      pthread_mutex_lock(lock)
      schema?.idleEvaluators.append(evaluator)
      pthread_mutex_unlock(lock)
    }
    return try body(evaluator)
  }
}

extension Procedure {
  @inline(__always)
  func run(on machine: Machine, with arguments: [Datum]) throws -> Datum {
    try run(on: machine) { frame in
      for index in arguments.indices { frame[index + 1] = arguments[index] }
    }
  }

  /// Reads all of some bytes.
  /// - Parameter syntax: Nil for binary.
  func readWhole(
    _ bytes: UnsafeRawBufferPointer, _ syntax: TextSyntax?, arguments: [Datum], on machine: Machine
  ) throws -> Datum {
    var value = Datum.absent
    guard let syntax else {
      machine.input = ByteReader(bytes)
      value = try run(on: machine, with: arguments)
      try machine.input.expectEnd()
      return value
    }
    try syntax.read(bytes, keepsValues: false, packsFloats: false) { input throws(DecodeError) in
      try machine.run({ value = try run(on: $0) }, on: &input)
    }
    return value
  }
}
