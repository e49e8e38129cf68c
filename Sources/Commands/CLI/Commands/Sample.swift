import WirejigCore
import WirejigEngine
import WirejigValidator

enum Sample: Command {
  private static let count = Flag(name: "--count", value: "N", help: "How many to print (20)")
  private static let seed = Flag(
    name: "--seed", value: "S", help: "The same seed gives the same messages (0)")
  private static let invalid = Flag(
    name: "--invalid", help: "Print near misses, each with the rule that it breaks")

  private static let unusual = Flag(
    name: "--unusual",
    help: "Print valid messages that our writers never make, such as with reserved bits set")

  static let usage = Usage(
    name: "sample", operands: "--as P.Type[@v]",
    summary: "Print valid messages that reach the cases and boundaries of a type",
    details: """
      A binary message is printed as hex, any other as text. With --format jsonl, each line holds a
      message's bytes and its value. A near miss is one change away from valid, with the sizes and
      checksums around that change right.
      """,
    flags: [
      .type, invalid, unusual, count, seed, .format(["text", "jsonl"]), .from, .parameter, .spec,
      .assume,
    ],
    examples: [
      "wirejig sample --as Wearable.Response@v1",
      "wirejig sample --as Cedalo.Message@r5 --count 100 --seed 7 > messages.jsonl",
      "wirejig sample --as MQTT.Packet@v5 --invalid --count 200 --format jsonl",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    if let extra = invocation.operands.first {
      throw invocation.misuse("'\(extra)' is not expected")
    }
    let count = try invocation.number(count, atLeast: 0) ?? 20
    let seed = try invocation.seed(seed)
    let writer = try MessageWriter(invocation, console)
    var sampler = Sampler(writer.interpreter, seed: seed)
    var misses = NearMisses(writer.interpreter, seed: seed)
    var (respeller, respelled) = (Respeller(writer.interpreter, seed: seed), [[UInt8]]())
    guard !invocation.has(invalid) || !invocation.has(unusual) else {
      throw UsageError("choose --invalid or --unusual")
    }
    var hasMisfit = false
    defer {
      if hasMisfit, invocation.format != "jsonl" {
        console.errors.line(
          "note: some messages are empty or span lines; take the hex from --format jsonl")
      }
    }
    for _ in 0..<count {
      guard !console.output.isClosed else { break }
      if invocation.has(invalid) {
        guard let (bytes, error) = misses.next() else {
          console.complain("found no small change that makes a \(writer.type.title) invalid")
          return .findings
        }
        if invocation.format != "jsonl" { console.output.line("# \(error)") }
        let rule: JSONValue = [
          "code": .string(error.code.rawValue), "path": .string(error.path),
          "offset": .integer(error.offset), "text": .string(error.message),
        ]
        hasMisfit = hasMisfit || !writer.fitsOneLine(bytes)
        write(bytes, with: ("rule", rule), writer, invocation, console)
      } else if invocation.has(unusual) {
        for _ in 0..<200 where respelled.isEmpty {
          respelled = sampler.next().map { respeller.respellings(of: $0, $1) } ?? []
        }
        guard let bytes = respelled.popLast() else {
          console.complain("found no other spelling of a \(writer.type.title)")
          return .findings
        }
        hasMisfit = hasMisfit || !writer.fitsOneLine(bytes)
        write(
          bytes, with: ("value", writer.interpreter.decode(bytes).value ?? .null), writer,
          invocation, console)
      } else {
        guard let (value, bytes) = sampler.next() else {
          console.complain("found no value of \(writer.type.title) that keeps all of its rules")
          return .findings
        }
        hasMisfit = hasMisfit || !writer.fitsOneLine(bytes)
        write(bytes, with: ("value", value), writer, invocation, console)
      }
    }
    return .fine
  }

  private static func write(
    _ bytes: [UInt8], with member: (key: String, value: JSONValue), _ writer: MessageWriter,
    _ invocation: Invocation, _ console: Console
  ) {
    guard invocation.format == "jsonl" else { return writer.write(bytes) }
    let record: JSONValue = [
      "message": .string(writer.type.name),
      "version": .string(writer.interpreter.reference.versionName),
      "hex": .string(Hex.string(bytes)), member.key: member.value,
    ]
    console.output.line(record.description)
  }
}
