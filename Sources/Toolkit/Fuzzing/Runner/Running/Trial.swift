import WirejigHarness

/// A target with its fuzzers, which share one corpus.
package struct Trial {
  package let name: String
  /// Gives the seeds and the dictionary.
  package let target: any FuzzTarget
  /// What each fuzzer is built from, by the name of its target. Any lean one comes first.
  package var programs: [(name: String, modules: [Module])]

  /// - Parameters:
  ///   - entry: That of the fuzzer which makes every check.
  ///   - modules: All that a fuzzer may need, each after those that it imports.
  package init(_ name: String, _ target: any FuzzTarget, entry: Module, from modules: [Module]) {
    (self.name, self.target) = (name, target)
    let lean = (target as? any MessageTarget).map {
      (name + LeanTarget.suffix, Module.entry(name, twinOf: $0))
    }
    programs = [lean, (name, entry)].compactMap { $0 }.map {
      ($0, modules.needed(by: $1.imports) + [$1])
    }
  }

  /// The same with only its lean fuzzer, if it has one.
  package var lean: Trial {
    var trial = self
    trial.programs = [programs[0]]
    return trial
  }
}
