import WirejigCompiler
import WirejigCore

extension StepBuilder {
  /// Reads the message in some bytes.
  func embedded(_ statement: Statement, in spelling: BytesSpelling, into slot: Int) -> Step {
    let (read, isWanted) = (
      step(statement.blocks[0], yieldingTo: slot, in: .bytes), demand.wantsLeaves
    )
    let body: Step = { machine in
      try read(machine)
      // The bytes are gone once the step has ended.
      switch machine.frame[slot] {
      case .text, .bytes, .token:
        machine.frame[slot] = isWanted ? .json(machine.frame[slot].json) : .opaque
      default: break
      }
    }
    return { machine in
      try machine.observer.readingQuotation(
        at: machine.scanner, of: spelling, value: machine.frame[slot].json
      ) {
        try machine.scanning { input throws(DecodeError) in
          try input.embedded(in: spelling) { inner throws(DecodeError) in
            try machine.run(body, on: &inner)
          }
        }
      }
    }
  }
}
