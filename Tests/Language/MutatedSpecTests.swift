import Foundation
import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigTestSupport

/// A damaged spec gets diagnostics or compiles; and whatever compiles runs both ways.
@Suite struct MutatedSpecTests {
  /// For each spec in the manual. Set `WIREJIG_ROUNDS` for a longer search.
  private static let rounds =
    Int(ProcessInfo.processInfo.environment["WIREJIG_ROUNDS"] ?? "")
    ?? Effort.rounds(4, thorough: 20)

  private func check(_ bytes: [UInt8], _ generator: inout SeededGenerator) {
    let text = String(decoding: bytes, as: UTF8.self)
    let header = text.contains("protocol ") ? "" : Compilation.header
    let compilation = Compilation(file: SourceFile(path: "a.wire", bytes: header.utf8 + bytes))
    #expect(compilation.schema != nil || !compilation.diagnostics.isEmpty, "\(text)")
    #expect(compilation.diagnostics.allSatisfy { $0.description.hasPrefix("a.wire:") })
    for type in compilation.schema?.types ?? [] where type.parameters.isEmpty {
      guard let version = type.versions.randomElement(using: &generator) else { continue }
      let interpreter = Interpreter(TypeReference(type, version: version))
      var sampler = Sampler(interpreter, seed: generator.next())
      for _ in 0..<2 {
        guard let sample = sampler.next() else { break }
        #expect(interpreter.decode(sample.bytes).errors == [], "\(sample.value) in \(text)")
        for bytes in [sample.bytes, generator.mutate(sample.bytes)] {
          #expect(throws: Never.self, "\(text)") { try interpreter.checkRoundTrip(of: bytes) }
        }
      }
    }
  }

  @Test func changedBytesCauseNoTrap() throws {
    var generator = SeededGenerator(seed: 1)
    for (_, text) in try Manual.specs() {
      for _ in 0..<Self.rounds { check(generator.mutate(Array(text.utf8)), &generator) }
      check(
        Array(text.utf8.prefix(.random(in: 0...text.utf8.count, using: &generator))), &generator)
    }
  }

  /// Whole words get past the parser far more often than bytes do.
  @Test func changedWordsCauseNoTrap() throws {
    var generator = SeededGenerator(seed: 2)
    let specs = try Manual.specs().map { spec in
      spec.text.components(separatedBy: "\ntest ")[0].matches(of: #/@\w+(?:\([^()]*\))?|\w+|\W/#)
        .map { String($0.output) }
    }
    let all = specs.flatMap { $0 }
    let attributes = all.filter { $0.hasPrefix("@") }
    let types = ["u1", "u8", "i64", "u64", "bool", "f32", "string", "bytes", "any", "[u8]"]
    let numbers = ["0", "1", "-1", "255", "65536", "0.5", "1e300", "18446744073709551615"]
    for original in specs {
      let places = original.indices.filter { original[$0].contains { $0.isLetter || $0.isNumber } }
      for _ in 0..<Self.rounds {
        var words = original
        for index in places.shuffled(using: &generator).prefix(1 + Int(generator.next() % 2)) {
          let word = words[index]
          let choices =
            if word.hasPrefix("@") {
              attributes + [""]
            } else if word.first?.isNumber == true {
              numbers
            } else if types.contains(word) || word.wholeMatch(of: #/[uif]\d+/#) != nil {
              types + ["\(word)?"]
                + attributes.shuffled(using: &generator).prefix(12).map { "\(word) \($0)" }
            } else {
              places.map { original[$0] }
            }
          words[index] = choices.randomElement(using: &generator) ?? word
        }
        check(Array(words.joined().utf8), &generator)
      }
    }
  }

  @Test(arguments: ["(", "[", "!", "-", "if a { ", "bits u8 { ", "#", "@a "])
  func endlessNestingIsRefused(opening: String) {
    let run = String(repeating: opening, count: 500)
    for start in ["binary struct M { ", "binary struct M { a: ", "binary struct M { a: u8 = "] {
      #expect(Compilation(start + run).diagnostics != [])
    }
  }

  @Test func includesThatDoubleAtEachLevelAreRefused() {
    let lines = (1...40).map { "binary struct T\($0) { include T\($0 - 1), include T\($0 - 1) }" }
    #expect(
      Compilation(lines.joined(separator: "\n") + "\nbinary struct T0 {}").codes == [.tooComplex])
  }

  @Test func aLongChainOfTypesIsRefusedInEitherOrder() {
    let chain = (0..<300).map { "binary struct T\($0) { a: T\($0 + 1) }" }
    for lines in [chain + ["binary struct T300 {}"], ["binary struct T300 {}"] + chain.reversed()] {
      #expect(Set(Compilation(lines.joined(separator: "\n")).codes) == [.tooComplex])
    }
  }
}
