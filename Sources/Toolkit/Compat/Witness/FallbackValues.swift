import WirejigCompiler
import WirejigCore
import WirejigEngine

/// One valid value for each type with rules. Finding one can take long, above all if there is none.
final class FallbackValues {
  private struct Key: Hashable {
    var layout: ObjectIdentifier
    var arguments: [String: JSONValue]
  }

  private var values: [Key: JSONValue?] = [:]

  func value(of reference: TypeReference, arguments: [String: JSONValue]) -> JSONValue? {
    let key = Key(layout: ObjectIdentifier(reference.layout), arguments: arguments)
    if let known = values[key] { return known }
    var sampler = Sampler(Interpreter(reference, arguments: arguments), seed: 0)
    let value = sampler.next()?.value
    values[key] = value
    return value
  }
}
