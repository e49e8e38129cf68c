import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCore
import WirejigDialects
import WirejigProcesses
import WirejigTestSupport

/// The programs check their values themselves. What they print must be what Swift makes of the same.
@Suite(.enabled(if: DialectTools.areInstalled)) struct CallerTests {
  @Test(arguments: Language.codecs) func aCallerGetsWhatSwiftGives(in language: Language) throws {
    let (program, command) =
      switch language {
      case .kotlin: ("Caller.kt", "\(DialectTools.java) calling.CallerKt")
      case .typescript: ("calling.ts", "node calling.js")
      default: ("calling.py", "python3 -W error calling.py")
      }
    var dice = SeededGenerator(seed: 1)
    let streams = try (0..<300).flatMap { _ in
      try [
        stream("Frame", limit: 1 << 20, &dice) { Caller.Frame(data: $0) },
        stream("Stuffed", limit: 16, &dice) {
          Caller.Stuffed(value: .init(data: [1] + $0.prefix(7)))
        },
        stream("Line", limit: 1 << 20, &dice) { Caller.Line(value: Hex.string($0.prefix(5))) },
      ]
    }
    let schemas = try DialectBuild.schemas(in: "Tests/Dialects/Caller.wire")
    try DialectBuild.with(schemas, in: language, adapter: false) { build in
      try build.run(
        "cp \(Inputs.repository.path.quotedForShell)/Tests/Dialects/Programs/\(program) .")
      try build.compile()
      let lines = try build.ask(streams.map(\.question), command)
      let expected = refusals + streams.map(\.events)
      try #require(lines.count == expected.count)
      for (line, own) in zip(lines, expected).filter(!=).prefix(5) { #expect(line == own) }
    }
  }

  private var refusals: [String] {
    let setting = Caller.Setting(
      level: 75.5, count: 1, total: .max, mode: .unknown(9), name: "é",
      id: WireUUID(high: 1, low: 2), parts: [[7]])
    func refusal(_ body: () throws -> Any) -> String {
      do { return "\(try body())" } catch { return "\(error)" }
    }
    func refusal(_ version: Caller.Version = .v1, changing change: (inout Caller.Setting) -> Void)
      -> String
    {
      var changed = setting
      change(&changed)
      return refusal { try changed.encoded(version: version) }
    }
    let depths = [32, 32, 128, 128].map {
      "expected at most \($0) levels of nesting, found more [too-deep]"
    }
    // Swift's types rule out the two that are spelled here.
    return [
      refusal(changing: { $0.level = 75.6 }),
      "count: expected 0...255, found 256 [out-of-range]",
      refusal(changing: { $0.mode = .unknown(1) }),
      "name: expected whole characters, found half a surrogate pair [invalid-utf8]",
      refusal(changing: { $0.parts = [[], Array(repeating: 0, count: 256)] }),
      refusal(changing: { $0.extra = 1 }),
      refusal(.v2, changing: { _ in }),
      refusal { try Caller.Login(user: "ann", token: "far too long").encoded(version: .v1) },
      refusal { try Caller.Login(decoding: #"{"user":"ann","token":987654}"#.utf8, version: .v1) },
    ] + depths
  }

  /// Messages, some of which hold others or are damaged, in pieces of any size.
  private func stream<Message: SelfDelimitingMessage>(
    _ name: String, limit: Int, _ dice: inout SeededGenerator, _ make: ([UInt8]) -> Message
  ) throws -> (question: String, events: String) where Message.Version == Caller.Version {
    var bytes: [UInt8] = []
    for _ in 0..<12 {
      var content = (0..<Int.random(in: 0...6, using: &dice)).map { _ in
        [0, 1, 0xAA, 9].randomElement(using: &dice) ?? UInt8(0)
      }
      if Int.random(in: 0..<5, using: &dice) == 0 { content += bytes.suffix(40) }
      var message = try make(content).encoded(version: .v1)
      switch Int.random(in: 0..<8, using: &dice) {
      case 0:
        message[Int.random(in: message.indices, using: &dice)] = .random(in: 0...255, using: &dice)
      case 1: message.removeLast(Int.random(in: 1...message.count, using: &dice))
      default: break
      }
      bytes += message
    }
    var (pieces, rest) = ([String](), bytes[...])
    while !rest.isEmpty {
      let count = [1, 1, 3, 20].randomElement(using: &dice) ?? 1
      pieces.append(Hex.string(rest.prefix(count)))
      rest = rest.dropFirst(count)
      if Int.random(in: 0..<80, using: &dice) == 0 {
        pieces.append(Bool.random(using: &dice) ? "finish" : "reset")
      }
    }
    var (decoder, events) = (
      WireStreamDecoder<Message>(version: .v1, maximumSize: limit), [String]()
    )
    for piece in pieces + ["finish"] {
      switch piece {
      case "finish": decoder.finish()
      case "reset": decoder.reset()
      default: decoder.append(hex(piece))
      }
      while true {
        do {
          guard let message = try decoder.next() else { break }
          events.append(Hex.string(try message.encoded(version: .v1)))
        } catch let error as DecodeError {
          events.append("\(error.code)@\(error.offset)")
        }
      }
      events.append("\(decoder.pendingByteCount)")
    }
    return (([name] + pieces + ["finish"]).joined(separator: " "), events.joined(separator: " "))
  }
}
