import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine

@Suite struct SamplerTests {
  @Test(arguments: SpecLibrary.builtIn().names)
  func samplesOfEveryTypeAreValidAndReachEveryCaseAndField(name: String) throws {
    for type in try #require(BuiltIn.schemas.first { $0.name == name }).types {
      for version in type.versions {
        let interpreter = Interpreter(TypeReference(type, version: version))
        let shape = interpreter.reference.layout.shape
        var unreached = Set(shape.cases.map(\.name) + shape.fields.map(\.name))
        var sampler = Sampler(interpreter, seed: 1)
        for round in 0..<100 where round < 4 || !unreached.isEmpty {
          let sample = sampler.next()
          let (value, bytes) = try #require(sample, "\(type.qualifiedName)")
          #expect(try interpreter.roundTrip(bytes) == value)
          if case .string(let name) = value { unreached.remove(name) }
          unreached = unreached.filter { value[$0] == nil }
        }
        #expect(unreached == [], "\(type.qualifiedName)@\(interpreter.reference.versionName)")
      }
    }
  }

  @Test func aSeedFixesTheSamples() throws {
    func samples(seed: UInt64) throws -> [[UInt8]?] {
      var sampler = Sampler(try BuiltIn.interpreter("Cedalo.Message"), seed: seed)
      return (0..<8).map { _ in sampler.next()?.bytes }
    }
    #expect(try samples(seed: 1) == samples(seed: 1))
    #expect(try samples(seed: 1) != samples(seed: 2))
  }
}
