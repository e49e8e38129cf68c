import Testing
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigTestSupport

/// Plants a marker in the secrets of sampled messages, damages them, and looks for it in the reports.
struct PlantedSecretTests {
  private static let samples = Effort.rounds(1, thorough: 4)

  private let reports = Reports()

  @Test(arguments: ["MQTT", "Parse", "Anydevice", "ThingIF"])
  func noReportShowsAPlantedSecret(name: String) throws {
    let schema = try #require(reports.library.schema(named: name))
    var random = SeededGenerator(seed: 8)
    var planted: Set<String> = []
    for type in schema.types where type.isMessage {
      for version in type.versions {
        let interpreter = Interpreter(TypeReference(type, version: version))
        let whole = messages(of: interpreter, planted: &planted)
        guard let first = whole.first else { continue }
        // Only one type is binary, so it can take more.
        let damages =
          interpreter.isText ? Effort.rounds(1, thorough: 4) : Effort.rounds(30, thorough: 150)
        // Damage that leaves a clean message with the marker in another field has made it no secret.
        let damaged = whole.flatMap { bytes in
          (0..<damages).map { _ in damage(bytes, &random) }
        }
        .filter { interpreter.isText || !interpreter.decode($0).errors.isEmpty }
        let title = "\(type.qualifiedName)@\(schema.versions[version])"
        let leaks = try Marker.leaks(in: reports.text(of: whole + damaged, as: title))
        #expect(leaks.isEmpty, "\(title): \(leaks.suffix(3))")
        guard version == type.versions.last else { continue }
        let unmasked = try reports.text(of: [first], as: title, showsSecrets: true)
        #expect(!Marker.leaks(in: unmasked).isEmpty, "\(title)")
        let unnamed = [first, Array(first.dropLast())]
        let guessed = try Marker.leaks(in: reports.text(of: unnamed, as: nil))
        #expect(guessed.isEmpty, "\(title), with no type: \(guessed.suffix(3))")
      }
    }
    let shapes = (schema.types + schema.types.flatMap(\.caseStructs)).map(\.shape)
    var members = shapes.flatMap(\.fields).filter(\.notes.isSecret).map(\.place)
    members += shapes.flatMap(\.cases).filter(\.notes.isSecret).map(\.place)
    #expect(!members.isEmpty && Set(members.map(\.description)).subtracting(planted) == [])
  }

  /// A few with secrets, and any further ones that reach a secret which none has yet.
  private func messages(of interpreter: Interpreter, planted: inout Set<String>) -> [[UInt8]] {
    guard hasSecret(.named(interpreter.reference), depth: 6) else { return [] }
    var (sampler, found) = (Sampler(interpreter, seed: 8), [[UInt8]]())
    for _ in 0..<(interpreter.isText ? 12 : 400) {
      guard let value = sampler.next()?.value else { break }
      for marker in [Marker.text, "r:" + Marker.text] {
        var places: Set<String> = []
        let marked = plant(marker, in: value, .named(interpreter.reference), &places)
        guard !places.isEmpty, found.count < Self.samples || !places.isSubset(of: planted),
          let bytes = try? interpreter.encode(marked), bytes.count < 2000
        else { continue }
        planted.formUnion(places)
        found.append(bytes)
        break
      }
    }
    return found
  }

  private func members(of type: TypeReference) -> [(String, ValueType, Notes, SpecPlace)] {
    let shape = type.layout.shape
    return shape.fields.map { ($0.name, $0.type, $0.notes, $0.place) }
      + shape.cases.map { ($0.name, $0.payload ?? .any, $0.notes, $0.place) }
  }

  private func hasSecret(_ type: ValueType, depth: Int) -> Bool {
    switch type {
    case .list(let inner), .map(let inner), .nullable(let inner): hasSecret(inner, depth: depth)
    case .named(let named):
      depth > 0
        && members(of: named).contains { _, type, notes, _ in
          notes.isSecret || hasSecret(type, depth: depth - 1)
        }
    default: false
    }
  }

  private func plant(
    _ marker: String, in value: JSONValue, _ type: ValueType, _ places: inout Set<String>
  ) -> JSONValue {
    switch (value, type.withoutNull) {
    case (.array(let elements), .list(let inner)):
      return .array(elements.map { plant(marker, in: $0, inner, &places) })
    case (.object(var object), .named(let named)):
      for (name, type, notes, place) in members(of: named) {
        guard let inner = object[name] else { continue }
        if notes.isSecret { places.insert(place.description) }
        object[name] =
          notes.isSecret ? secret(marker, type) : plant(marker, in: inner, type, &places)
      }
      return .object(object)
    default: return value
    }
  }

  private func secret(_ marker: String, _ type: ValueType) -> JSONValue {
    switch type.withoutNull {
    case .bytes: JSONValue(hex: marker.utf8)
    case .object, .named: ["text": .string(marker)]
    default: .string(marker)
    }
  }

  /// Half of the changes fall just before a marker, where its key or its length is.
  private func damage(_ whole: [UInt8], _ random: inout SeededGenerator) -> [UInt8] {
    var bytes = whole
    let marker = bytes.indices.first { bytes[$0...].starts(with: Marker.bytes) } ?? 0
    let near = max(0, marker - 16)..<min(bytes.count, marker + Marker.bytes.count + 2)
    let place = Int.random(in: Bool.random(using: &random) ? near : bytes.indices, using: &random)
    let signs = Array(#""\{}[]:,&=%x"#.utf8) + [0x00, 0x0A, 0xFF]
    switch Int.random(in: 0..<6, using: &random) {
    case 0: bytes.removeLast(bytes.count - place)
    case 1: bytes.remove(at: place)
    case 2: bytes[place] ^= 1 << UInt8.random(in: 0..<8, using: &random)
    case 3: bytes[place] = signs.randomElement(using: &random) ?? 0
    case 4: bytes.insert(signs.randomElement(using: &random) ?? 0, at: place)
    default: bytes += whole[place...]
    }
    return bytes
  }
}
