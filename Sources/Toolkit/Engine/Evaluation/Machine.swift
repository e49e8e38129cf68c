import WirejigCompiler
import WirejigCore

/// One statement, or several, ready to run. It throws a `DecodeError` or an `EncodeError`.
typealias Step = (Machine) throws -> Void

/// A closure that is itself an array's element gets wrapped in two more.
struct StoredStep {
  let run: Step
}

/// All that changes while routines run.
final class Machine {
  /// How many bytes of a message a sketch of its value keeps whole.
  static let sketchedBytes = 16 << 10

  /// The slots of the routine at hand. The first takes its result.
  @exclusivity(unchecked) var frame = UnsafeMutablePointer<Datum>(bitPattern: 64).unsafelyUnwrapped
  @exclusivity(unchecked) var input = ByteReader(UnsafeRawBufferPointer(start: nil, count: 0))
  /// It keeps no values, except for a moment.
  @exclusivity(unchecked) var scanner = JSONScanner(UnsafeRawBufferPointer(start: nil, count: 0))
  @exclusivity(unchecked) var writer: UnsafeMutablePointer<ByteWriter>?
  @exclusivity(unchecked) var observer = Observer(detail: .problems)
  /// How many bytes of a message are kept whole where no condition looks inside.
  @exclusivity(unchecked) var room = sketchedBytes
  var damage: Damage?
  @exclusivity(unchecked) var skim = Skim(goesOn: false)
  /// The order of the packed bits that were read last.
  @exclusivity(unchecked) var packing = ByteOrder.little

  var output: UnsafeMutablePointer<ByteWriter> {
    guard let writer else { preconditionFailure("only an encoder writes") }
    return writer
  }

  // Core's loops lend their cursor to a closure. These three hand it on to a step, and back.

  @inline(__always)
  func run(_ step: Step, on reader: inout ByteReader) throws(DecodeError) {
    let outer = input
    input = reader
    defer { (reader, input) = (input, outer) }
    do { try step(self) } catch { throw error.narrowed() }
  }

  @inline(__always)
  func run(_ step: Step, on inner: inout JSONScanner) throws(DecodeError) {
    scanner = inner
    defer { inner = scanner }
    do { try step(self) } catch { throw error.narrowed() }
  }

  func run(_ step: Step, on inner: inout ByteWriter) throws(EncodeError) {
    let outer = writer
    defer { writer = outer }
    do {
      try withUnsafeMutablePointer(to: &inner) {
        writer = $0
        try step(self)
      }
    } catch {
      throw error.narrowed()
    }
  }

  /// Lends the scanner to one of Core's loops.
  @inline(__always)
  func scanning<Value>(_ body: (inout JSONScanner) throws(DecodeError) -> Value) throws(DecodeError)
    -> Value
  {
    var own = scanner
    defer { scanner = own }
    return try body(&own)
  }
}

extension Error {
  /// Steps are stored, and older systems cannot store a closure whose error has a type.
  func narrowed<Failure: Error>(to: Failure.Type = Failure.self) -> Failure {
    guard let failure = self as? Failure else { preconditionFailure("a step threw \(self)") }
    return failure
  }
}
