import WirejigCore
import WirejigEngine
import WirejigReport
import WirejigValidator

/// Prints messages of the type that `--as` names, for `encode` and `sample`.
struct MessageWriter {
  let type: MessageType
  let interpreter: Interpreter
  private let output: Output

  init(_ invocation: Invocation, _ console: Console) throws {
    guard let type = try invocation.messageType(in: invocation.catalog()),
      let interpreter = type.interpreter
    else { throw invocation.misuse("name the message's type") }
    if let fault = type.senderFault { throw UsageError(fault.message) }
    if let assumption = type.assumption {
      console.errors.line("note: \(assumption); choose with --as \(type.name)@VERSION")
      console.flush()
    }
    (self.type, self.interpreter, output) = (type, interpreter, console.output)
  }

  /// Whether a reader of lines finds this message again in what is printed.
  func fitsOneLine(_ bytes: [UInt8]) -> Bool {
    !bytes.isEmpty && !(interpreter.isText && bytes.dropLast().contains(.ascii("\n")))
  }

  /// A file or a pipe gets text byte for byte. A terminal gets it made safe.
  func write(_ bytes: [UInt8]) {
    guard interpreter.isText else { return output.line(Hex.string(bytes)) }
    let text = bytes.last == .ascii("\n") ? bytes.dropLast() : bytes[...]
    for line in text.split(separator: .ascii("\n"), omittingEmptySubsequences: false) {
      if output.isTerminal {
        output.line(String(decoding: line, as: UTF8.self))
      } else {
        output.write(verbatim: line + [.ascii("\n")])
      }
    }
  }
}
