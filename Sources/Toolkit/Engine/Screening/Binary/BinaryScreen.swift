import WirejigCompiler
import WirejigCore

/// A binary type compiled into closures, which follow the interpreter's steps but keep only what
/// conditions and sizes ask for.
final class BinaryScreen: Screen {
  /// Why a check ends early, besides an error from the reader.
  enum Stop: Error {
    case faulty
    /// The spec asks something that a slot does not hold.
    case unsure
  }

  /// What is known of a field or parameter.
  struct Slot {
    enum Kind { case absent, opaque, number, name, text, bytes, elements, cases }

    var kind = Kind.absent
    /// An integer or bool, a case's number within this slot, or a count of bytes or elements.
    var number: WideInteger = 0
    /// Where text starts.
    var offset = 0
    /// A bit for each case that a list has, and for each that it has more than once.
    var seen: UInt64 = 0
    var repeated: UInt64 = 0
  }

  struct State {
    var input = ByteReader(UnsafeRawBufferPointer(start: nil, count: 0))
    var slots: [Slot] = []
    /// The structs' marks, and the lengths that their fields state.
    var numbers: [Int] = []
    var limits: [ByteReader.Limit] = []
    var groupBits: UInt64 = 0
  }

  typealias Check = (inout State) throws -> Void

  private let check: Check
  private var state: State
  /// Keeps the types alive.
  private let schema: Schema

  init(_ type: BinaryType, of interpreter: Interpreter) {
    var compiler = ScreenCompiler()
    let scope = interpreter.arguments.reduce(into: ScreenCompiler.Slots()) {
      $0[[$1.key]] = compiler.slot(holding: $1.value)
    }
    check = compiler.check(type, scope)
    (state, schema) = (compiler.state, interpreter.schema)
  }

  func passes(_ bytes: UnsafeRawBufferPointer) -> Bool? {
    state.input = ByteReader(bytes)
    do {
      try check(&state)
      return state.input.isAtEnd
    } catch {
      state.limits = []
      return error as? Stop == .unsure ? nil : false
    }
  }
}
