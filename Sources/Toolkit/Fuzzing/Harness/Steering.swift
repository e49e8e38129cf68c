import WirejigEngine

extension Interpreter {

  /// Has a search keep an input for each case and rule, though the code may take the same path for many.
  package func steer(by bytes: [UInt8]) {
    guard Milestones.areWatched, bytes.withUnsafeBytes(InputHash.init).callsForCheck(oneIn: 13)
    else { return }
    let trace = Trace(notesRules: true)
    if decode(bytes, detail: .problems, trace: trace).errors.isEmpty {
      trace.parts.forEach(Milestones.pass)
    }
    trace.brokenRules?.forEach(Milestones.pass)
  }
}
