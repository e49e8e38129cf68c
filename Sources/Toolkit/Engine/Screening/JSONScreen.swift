import WirejigCompiler
import WirejigCore

/// The screen for a message that is one JSON text.
final class JSONScreen: Screen {
  private let plan: JSONPlan
  /// Keeps the types alive.
  private let schema: Schema
  /// If the message is a union of shapes, which of its cases vouch for themselves.
  private let vouching: [Bool]
  /// The step of the last such case that was met. Trying it first spares the look ahead.
  private var likelyStep: Int?
  @exclusivity(unchecked) private var outline: JSONOutline?
  /// How many messages in a row did not fit the outline.
  private var misses = 0

  init(_ type: JSONType, of reference: TypeReference) {
    (plan, schema) = (JSONPlan(type), reference.type.schema)
    if case .jsonUnion(let union) = reference.layout.body, case .shape = union.selection {
      vouching = union.cases.indices.map(union.vouchesForItself)
    } else {
      vouching = []
    }
  }

  func passes(_ bytes: UnsafeRawBufferPointer) -> Bool? {
    if outline?.fits(bytes, plan: plan) == true {
      misses = 0
      return true
    }
    misses += 1
    guard let step = cleanStep(for: bytes) else { return false }
    // Ever rarer tries keep the cost small where no two messages are alike.
    if misses >= 4, misses.nonzeroBitCount == 1, step == 0 || step == likelyStep {
      outline = JSONOutline(bytes, plan: plan, step: step)
    }
    return true
  }

  /// The step by which the message is clean.
  private func cleanStep(for bytes: UnsafeRawBufferPointer) -> Int? {
    guard !vouching.isEmpty, case .union(let selector, let cases) = plan.steps[0] else {
      return plan.passes(bytes) ? 0 : nil
    }
    if let likelyStep, plan.passes(bytes, step: likelyStep) { return likelyStep }
    let input = JSONScanner(bytes, keepsValues: false)
    guard let index = try? plan.selectors[selector].select(input),
      case let step = cases.lowerBound + index, step != likelyStep
    else { return nil }
    likelyStep = vouching[index] ? step : nil
    return plan.passes(bytes, step: step) ? step : nil
  }
}

extension JSONUnion {
  /// Whether a message that is clean as this case is sure to be taken for it: it then has the keys
  /// of its own shape, and for each earlier shape it lacks one.
  fileprivate func vouchesForItself(_ index: Int) -> Bool {
    guard case .named(let reference) = cases[index].body, let body = reference.layout.jsonStruct,
      body.isPlain, cases[index].shape.kinds.contains(.object)
    else { return false }
    let declared = Set(body.fields.flatMap(\.keys))
    let certain = body.fields.filter { $0.isRequired && $0.keys.count == 1 }.map {
      Array($0.key.utf8)
    }
    return cases[index].shape.keys.allSatisfy { certain.contains(Array($0.utf8)) }
      && cases[..<index].allSatisfy {
        !$0.shape.kinds.contains(.object) || !declared.isSuperset(of: $0.shape.keys)
      }
  }
}
