import WirejigCore
import WirejigInterpreter
import WirejigValidator

enum Sample: Command {
  private static let count = Flag(name: "--count", value: "N", help: "How many to print (20)")
  private static let seed = Flag(
    name: "--seed", value: "S", help: "The same seed gives the same messages (0)")

  static let usage = Usage(
    name: "sample", operands: "--as P.Type[@v]",
    summary: "Print valid messages that reach the cases and boundaries of a type",
    details: """
      A binary message is printed as hex, any other as text. With --format jsonl, each line holds a
      message's bytes and its value.
      """,
    flags: [.type, count, seed, .format(["text", "jsonl"]), .from, .parameter, .spec, .assume],
    examples: [
      "wirejig sample --as Wearable.Response@v1",
      "wirejig sample --as Cedalo.Message@r5 --count 100 --seed 7 > messages.jsonl",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    if let extra = invocation.operands.first {
      throw invocation.misuse("'\(extra)' is not expected")
    }
    let count = try invocation.number(count, atLeast: 0) ?? 20
    guard let seed = UInt64(invocation[seed] ?? "0") else {
      throw UsageError("--seed takes a whole number from 0 to \(UInt64.max)")
    }
    let writer = try MessageWriter(invocation, console)
    var sampler = Sampler(writer.interpreter, seed: seed)
    for _ in 0..<count {
      guard !console.output.isClosed else { break }
      guard let (value, bytes) = sampler.next() else {
        console.complain("found no value of \(writer.type.title) that keeps all of its rules")
        return .findings
      }
      if invocation.format == "jsonl" {
        let record: JSONValue = [
          "message": .string(writer.type.name),
          "version": .string(writer.interpreter.reference.versionName),
          "hex": .string(Hex.string(bytes)), "value": value,
        ]
        console.output.line(record.description)
      } else {
        writer.write(bytes)
      }
    }
    return .fine
  }
}
