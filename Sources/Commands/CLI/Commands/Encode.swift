import WirejigCapture
import WirejigCore
import WirejigValidator

enum Encode: Command {
  static let usage = Usage(
    name: "encode", operands: "--as P.Type[@v] VALUE",
    summary: "Turn a value into its message",
    details: """
      VALUE is JSON in the form that 'decode --format json' gives under "value", a file of such
      values, or - for standard input. A binary message is printed as hex, any other as text.
      Exits with 1 if a value does not fit the type.
      """,
    flags: [.type, .from, .parameter, .spec, .assume],
    examples: [
      #"wirejig encode --as Wearable.Command@v2 '{"readTemp": {}}'"#,
      "wirejig encode --spec lamp.wire --as Lamp.State state.json",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    let writer = try MessageWriter(invocation, console)
    guard !invocation.operands.isEmpty else { throw invocation.misuse("give the value to encode") }
    let values = try ValueReader.values(in: Input(operands: invocation.operands))
    var status = ExitStatus.fine
    for (line, value) in values {
      do {
        writer.write(try writer.interpreter.encode(value))
      } catch {
        let place = values.count > 1 ? "line \(line): " : ""
        console.complain("\(place)this is no \(writer.type.title): \(error)")
        status = .findings
      }
    }
    return status
  }
}
