import WirejigCompiler
import WirejigCore

/// How much of a value is wanted.
struct Demand: Hashable {
  /// The caller of the interpreter wants the message's value.
  var keepsValues: Bool
  var inspection: Inspection?

  var buildsValues: Bool { keepsValues || inspection == .inside }
  /// Whether a value that has no parts is wanted.
  var wantsLeaves: Bool { keepsValues || inspection != nil }

  /// What is wanted of its fields and of what its cases hold.
  var inner: Self {
    Self(keepsValues: keepsValues, inspection: inspection == .inside ? .inside : nil)
  }

  func ofElements(_ type: ValueType) -> Self {
    let hasCases = type.reference?.type.shape.cases.isEmpty == false
    return inspection == .elements || inspection == .surface && hasCases
      ? Self(keepsValues: keepsValues, inspection: .surface) : inner
  }
}

/// A routine as steps. They are made when it first runs, as most messages reach few of a spec's types.
final class Procedure {
  struct Body {
    let step: Step
    let slotCount: Int
    /// The slots that must start out absent.
    let optionals: [Int]
    /// Whether its slots may hold much memory, which is then given back after each run.
    let holdsValues: Bool
  }

  private var make: (() -> Body)?
  @exclusivity(unchecked) private var step: Step = { _ in }
  @exclusivity(unchecked) private var slotCount = 0
  @exclusivity(unchecked) private var optionals: [Int] = []
  @exclusivity(unchecked) private var holdsValues = false
  /// A frame that is not in use. Only a type that contains itself needs the others.
  @exclusivity(unchecked) private var idle: UnsafeMutablePointer<Datum>?
  @exclusivity(unchecked) private var otherIdle: [UnsafeMutablePointer<Datum>] = []

  init(_ make: @escaping () -> Body) { self.make = make }

  deinit {
    for frame in otherIdle + (idle.map { [$0] } ?? []) {
      frame.deinitialize(count: slotCount).deallocate()
    }
  }

  /// - Parameter fill: Sets the parameters, from slot 1 on, while the caller's frame is still current.
  @inline(__always)
  func run(on machine: Machine, _ fill: (UnsafeMutablePointer<Datum>) -> Void = { _ in }) throws
    -> Datum
  {
    let (frame, outer) = (idle ?? takeFrame(), machine.frame)
    idle = nil
    for index in optionals { frame[index] = .absent }
    fill(frame)
    machine.frame = frame
    defer {
      machine.frame = outer
      if holdsValues { frame.update(repeating: .absent, count: slotCount) }
      if idle == nil { idle = frame } else { otherIdle.append(frame) }
    }
    try step(machine)
    return frame[0]
  }

  /// Runs one that takes and gives nothing, and that no other calls.
  @inline(__always)
  func check(on machine: Machine) throws {
    if idle == nil { idle = takeFrame() }
    machine.frame = idle.unsafelyUnwrapped
    for index in optionals { machine.frame[index] = .absent }
    try step(machine)
  }

  @inline(never)
  private func takeFrame() -> UnsafeMutablePointer<Datum> {
    if let body = make?() {
      (step, slotCount, optionals) = (body.step, body.slotCount, body.optionals)
      (holdsValues, make) = (body.holdsValues, nil)
    }
    if let frame = otherIdle.popLast() { return frame }
    let frame = UnsafeMutablePointer<Datum>.allocate(capacity: slotCount)
    frame.initialize(repeating: .opaque, count: slotCount)
    return frame
  }
}
