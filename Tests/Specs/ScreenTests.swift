import Testing
import WirejigCore
import WirejigInterpreter
import WirejigSpec
import WirejigTestSupport

/// The quick screen must pass just those messages in which the interpreter finds nothing.
@Suite struct ScreenTests {
  private static let fixtures = Inputs.repository.appendingPathComponent("Tests/Generated/Specs")
    .path

  private func expectAgreement(_ screen: JSONScreen, _ interpreter: Interpreter, on bytes: [UInt8])
  {
    let decoding = interpreter.decode(bytes, detail: .problems)
    #expect(
      bytes.withUnsafeBytes(screen.passes)
        == (decoding.errors.isEmpty && decoding.warnings.isEmpty),
      "\(interpreter.reference.type.qualifiedName): \(String(decoding: bytes, as: UTF8.self))")
  }

  @Test(arguments: [
    "APNs", "Anydevice", "Cedalo", "Documents", "Parse", "ThingIF", "Tour", "Wearable",
  ])
  func itAgreesOnSamplesAndTheirMutants(name: String) throws {
    let schema = try #require(try SpecLibrary(paths: [Self.fixtures]).schema(named: name))
    var random = SeededGenerator(seed: 3)
    var screened = 0
    for type in schema.types {
      let interpreter = Interpreter(TypeReference(type, version: try #require(type.versions.last)))
      guard let screen = JSONScreen(interpreter) else { continue }
      screened += 1
      var sampler = Sampler(interpreter, seed: 2)
      for case let sample? in (0..<(type.isMessage ? 12 : 5)).map({ _ in sampler.next() }) {
        expectAgreement(screen, interpreter, on: sample.bytes)
        for _ in 0..<6 { expectAgreement(screen, interpreter, on: random.mutate(sample.bytes)) }
      }
    }
    #expect(screened > 0)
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
    let screen = try #require(JSONScreen(interpreter))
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
