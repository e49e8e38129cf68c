/// Tells quickly whether the interpreter would find a message free of errors and warnings. It says
/// no more than that, so the few messages that do not pass are left to the interpreter.
package protocol Screen: AnyObject {
  /// Nil if only the interpreter can tell.
  func passes(_ bytes: UnsafeRawBufferPointer) -> Bool?
}

extension Interpreter {
  /// Nil for a form or an envelope.
  package func makeScreen() -> (any Screen)? {
    switch reference.root {
    case .json(let type, .json): JSONScreen(type, of: reference)
    case .json: nil
    case .binary(let type): BinaryScreen(type, of: self)
    }
  }
}

extension Decoding {
  package var isClean: Bool { errors.isEmpty && warnings.isEmpty }
}
