import Testing
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// The spec maker's types also try the screen that `validate` puts before the interpreter.
struct RandomScreenTests {
  @Test func theScreenAgreesWithTheInterpreterOnRandomSpecs() {
    var all = 0
    for seed in UInt64(0)..<300 {
      let text = SpecMaker(seed: seed).text()
      guard let schema = SpecPair.compile(text).schema else { continue }
      var random = SeededGenerator(seed: seed)
      for type in schema.types where type.isMessage {
        let interpreter = Interpreter(.init(type, version: schema.newestVersion))
        let screen = Screen(interpreter)
        var sampler = Sampler(
          interpreter, seed: seed, effort: Effort.rounds(10_000, thorough: 2_000_000))
        let samples = (0..<5).compactMap { _ in sampler.next()?.bytes }
        for bytes in samples.flatMap({ sample in
          [sample] + (0..<6).map { _ in random.mutate(sample) }
        }) {
          all += 1
          let answer = bytes.withUnsafeBytes(screen.passes)
          #expect(
            answer == interpreter.decode(bytes, detail: .problems).isClean,
            "\(Hex.string(bytes))\n\(text)")
        }
      }
    }
    #expect(all > 5000)
  }
}
