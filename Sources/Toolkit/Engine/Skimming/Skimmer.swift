import WirejigCompiler
import WirejigCore

/// How far a message reaches, and how sound it is.
package struct Skim {
  package var size = 0
  /// The first, other than a wrong checksum.
  package var fault: DecodeError?
  package var isChecksumWrong = false
  /// The widths of the checksums that hold.
  package var checkedBits = 0
  let goesOn: Bool

  init(goesOn: Bool) { self.goesOn = goesOn }

  /// Notes a fault if reading may go on after it, and otherwise throws it.
  mutating func pass(_ error: any Error) throws(DecodeError) {
    let error = error.narrowed(to: DecodeError.self)
    guard goesOn, !error.needsMoreBytes else { throw error }
    fault = fault ?? error
  }
}

/// Finds where the message at the start of some bytes ends.
package final class Skimmer {
  /// JSON's grammar is about as good a check as a checksum of this width.
  private static let bitsOfGrammar = 8

  private let evaluator = Evaluator()
  private let interpreter: Interpreter
  private let arguments: [Datum]
  private let sizeLimit: Int
  /// Nil for JSON.
  private let procedure: Procedure?
  private lazy var screen = Screen(interpreter)

  /// - Precondition: The type tells its end.
  package init(_ interpreter: Interpreter) {
    var style = Screen.style
    style.skims = true
    (self.interpreter, arguments) = (interpreter, interpreter.parameters)
    evaluator.machine.observer.mostWarnings = 0
    sizeLimit = interpreter.reference.layout.sizeLimit ?? .max
    procedure =
      interpreter.isJSON ? nil : evaluator.procedure(forMessage: interpreter.reference, style)
  }

  /// - Parameter goingOn: Without it, every fault is thrown. With it, only those that hide the end.
  package func skim(_ bytes: UnsafeRawBufferPointer, goingOn: Bool) throws(DecodeError) -> Skim {
    guard let procedure else { return try skimJSON(bytes, goingOn: goingOn) }
    let machine = evaluator.machine
    machine.input = ByteReader(ByteWindow(bytes).bytes(from: 0, to: sizeLimit))
    machine.skim = Skim(goesOn: goingOn)
    do { _ = try procedure.run(on: machine, with: arguments) } catch {
      let fault = error.narrowed(to: DecodeError.self)
      guard fault.needsMoreBytes, bytes.count >= sizeLimit else { throw fault }
      throw DecodeError(
        .tooLarge, at: 0, expected: "at most \(Wording.count(sizeLimit, "byte"))", found: "more")
    }
    machine.skim.size = machine.input.offset
    return machine.skim
  }

  private func skimJSON(_ bytes: UnsafeRawBufferPointer, goingOn: Bool) throws(DecodeError) -> Skim
  {
    guard bytes.first.map({ $0 == .ascii("{") || $0 == .ascii("[") }) ?? true else {
      throw DecodeError(.invalidJSON, at: 0, expected: "an object or an array", found: "neither")
    }
    var (skim, scanner) = (Skim(goesOn: goingOn), JSONScanner(bytes, keepsValues: false))
    do throws(DecodeError) { try scanner.skipValue() } catch {
      try skim.pass(error)
      // A malformed document ends with its line. If that was cut short, the fault is on a later one.
      let (start, window) = (max(1, error.offset - 1), ByteWindow(bytes))
      let early = (1..<start).first {
        bytes[$0] == .ascii("\n") && "{[".utf8.contains(bytes[$0 + 1])
      }
      let late = ByteReader(window.bytes(from: start, to: start + 4096)).distance(to: [.ascii("\n")]
      )
      guard let end = early ?? late.map({ start + $0 }) else { throw error }
      skim.size = end
      return skim
    }
    (skim.size, skim.checkedBits) = (scanner.offset, Self.bitsOfGrammar)
    let document = ByteWindow(bytes).bytes(from: 0, to: skim.size)
    if !screen.passes(document),
      let fault = interpreter.decode(document, detail: .problems).errors.first
    {
      try skim.pass(fault)
    }
    return skim
  }
}
