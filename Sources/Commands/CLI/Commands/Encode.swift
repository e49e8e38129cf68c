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
      Exits with 1 if a value does not fit the type, or is masked.
      """,
    flags: [.type, .from, .parameter, .spec, .assume],
    examples: [
      #"wirejig encode --as Wearable.Command@v2 '{"readTemp": {}}'"#,
      "wirejig encode --spec lamp.wire --as Lamp.State state.json",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    let writer = try MessageWriter(invocation, console)
    guard !invocation.operands.isEmpty else { throw invocation.misuse("give the value to encode") }
    let input = Input(operands: invocation.operands)
    var status = ExitStatus.fine
    try ValueReader.read(input, beforeWaiting: console.flush) { line, value in
      func refuse(_ cause: String) {
        let place = if case .pasted = input, line == 1 { "" } else { "line \(line): " }
        console.complain(place + cause)
        status = .findings
      }
      if let path = value.pathOfMask {
        return refuse(
          "\(path.isEmpty ? "the value" : path) is masked; decode it with --show-secrets")
      }
      do { writer.write(try writer.interpreter.encode(value)) } catch {
        refuse("this is no \(writer.type.title): \(error)")
      }
    }
    return status
  }
}

extension JSONValue {
  /// Where a report has put a mask in place of what was there.
  fileprivate var pathOfMask: String? {
    switch self {
    case .string(let text): Explanation.isMask(text) ? "" : nil
    case .array(let elements):
      elements.enumerated().lazy.compactMap { index, element in
        element.pathOfMask.map { FieldPath.join(FieldPath.step(index: index), $0) }
      }.first { _ in true }
    case .object(let object):
      object.members.lazy.compactMap { member in
        (member.key == Explanation.mask ? "" : member.value.pathOfMask).map {
          FieldPath.join(FieldPath.step(key: member.key), $0)
        }
      }.first { _ in true }
    case .null, .bool, .number: nil
    }
  }
}
