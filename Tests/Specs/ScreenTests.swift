import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// The quick screen must pass just those messages in which the interpreter finds nothing.
@Suite struct ScreenTests {
  private static let fixtures = Inputs.repository.appendingPathComponent("Tests/Generated/Specs")
    .path

  /// - Returns: Whether it passed.
  @discardableResult
  private func expectAgreement(_ screen: Screen, _ interpreter: Interpreter, on bytes: [UInt8])
    -> Bool
  {
    let answer = bytes.withUnsafeBytes(screen.passes)
    #expect(
      answer == interpreter.decode(bytes, detail: .problems).isClean,
      "\(interpreter.reference.label): \(Hex.string(bytes))")
    return answer
  }

  /// How many samples and mutants passed, and how many there were.
  private func screenSamples(of interpreter: Interpreter, count: Int) -> (passed: Int, all: Int) {
    let screen = Screen(interpreter)
    var (random, sampler) = (SeededGenerator(seed: 3), Sampler(interpreter, seed: 2))
    let messages = (0..<count).compactMap { _ in sampler.next()?.bytes }.flatMap { bytes in
      [bytes] + (0..<6).map { _ in random.mutate(bytes) }
    }
    return (messages.count { expectAgreement(screen, interpreter, on: $0) }, messages.count)
  }

  @Test(arguments: [
    "APNs", "Anydevice", "BLE", "Cedalo", "Documents", "Parse", "ThingIF", "Tour", "Wearable",
  ])
  func itAgreesOnSamplesAndTheirMutants(name: String) throws {
    let schema = try #require(try SpecLibrary(paths: [Self.fixtures]).schema(named: name))
    var (passed, all) = (0, 0)
    for type in schema.types {
      let interpreter = Interpreter(TypeReference(type, version: try #require(type.versions.last)))
      let counts = screenSamples(
        of: interpreter, count: Effort.rounds(2, thorough: type.isMessage ? 12 : 5))
      (passed, all) = (passed + counts.passed, all + counts.all)
    }
    #expect(passed > 0 && passed < all)
  }

  @Test(arguments: 0..<3, ["unknown", "client", "server"])
  func itAgreesOnMQTTPackets(version: Int, sender: String) throws {
    let library = SpecLibrary(files: [])
    let packet = try #require(library.schema(named: "MQTT")?.type(named: "Packet"))
    let interpreter = Interpreter(
      TypeReference(packet, version: version), arguments: ["sender": .string(sender)])
    let counts = screenSamples(of: interpreter, count: 60)
    #expect((1..<counts.all).contains(counts.passed) && counts.all > 300)
  }

  @Test func whatOneMessageHeldIsNotAssumedOfTheNext() throws {
    let spec = """
      protocol T {}
      binary struct Head { more: bool, limit: u8 if more }
      binary struct U {
        framed: bool
        head: Head if framed
        value: u8
        require value <= head.limit
      }
      """
    let schema = try #require(
      SpecLibrary(files: [SourceFile(path: "t.wire", text: spec)]).schema(named: "T"))
    let interpreter = Interpreter(TypeReference(try #require(schema.type(named: "U")), version: 0))
    let screen = Screen(interpreter)
    let messages: [[UInt8]] = [[1, 1, 5, 9], [1, 0, 9], [1, 1, 5, 5], [0, 9], [1, 1]]
    #expect(messages.map { $0.withUnsafeBytes(screen.passes) } == [false, true, true, true, false])
  }

  @Test func aMessageInTheLayoutOfEarlierOnesIsCheckedAllTheSame() throws {
    let spec = """
      protocol T {}
      json struct Inner { n: u8 @range(1...9), text: string @length(1...3) }
      json struct U { on: bool, count: u8, time: i64, aKeyOfMoreThanSixteenBytes: f64, inner: Inner, all: any, flags: [bool]? }
      """
    let schema = try #require(
      SpecLibrary(files: [SourceFile(path: "t.wire", text: spec)]).schema(named: "T"))
    let interpreter = Interpreter(TypeReference(try #require(schema.type(named: "U")), version: 0))
    let screen = Screen(interpreter)
    func message(all: String) -> [UInt8] {
      Array(
        #" {"on":true,"count":26,"time":922337203685477581,"aKeyOfMoreThanSixteenBytes": 1.5, "inner":{"n":4 ,"text":"ab"},"all":\#(all),"flags":[true]} "#
          .utf8)
    }
    func nested(_ depth: Int) -> [UInt8] {
      message(all: String(repeating: "[", count: depth) + String(repeating: "]", count: depth))
    }
    let usual = message(all: "0")
    var others = [nested(127), nested(128), usual + [0], usual + [0x20]]
    for index in usual.indices {
      others.append(Array(usual[..<index]))
      for byte in Array(#"0e.-" ,}"#.utf8) + [0] {
        others.append(usual[..<index] + [byte] + usual[index...])
        others.append(usual[..<index] + [byte] + usual[(index + 1)...])
      }
    }
    for _ in 0..<8 { #expect(usual.withUnsafeBytes(screen.passes)) }
    for bytes in others.flatMap({ [$0, usual] }) { expectAgreement(screen, interpreter, on: bytes) }
  }

  @Test func theCaseOfOneMessageIsNotAssumedOfTheNext() throws {
    let spec = """
      protocol T {}
      json union U @ordered { strict: Strict, marked: Marked, loose: Loose }
      json struct Strict @when("a") { a: u8 @range(0...9) }
      json struct Marked @when("m") { m: bool, a: u8? }
      json struct Loose { a: u8?, b: u8? }
      """
    let schema = try #require(
      SpecLibrary(files: [SourceFile(path: "t.wire", text: spec)]).schema(named: "T"))
    let interpreter = Interpreter(TypeReference(try #require(schema.type(named: "U")), version: 0))
    let screen = Screen(interpreter)
    let texts = [
      #"{"b":1}"#, #"{"a":1}"#, #"{"a":50}"#, #"{"m":true}"#, #"{"m":true,"a":50}"#, "{}", "[]",
    ]
    for first in texts {
      for text in texts.flatMap({ [first, $0] }) {
        expectAgreement(screen, interpreter, on: Array(text.utf8))
      }
    }
  }
}
