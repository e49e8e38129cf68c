import WirejigCore
import WirejigSpec

/// Tells quickly whether the interpreter would find a JSON message free of errors and warnings.
/// It says no more than that, so the few messages that do not pass are left to the interpreter.
package final class JSONScreen {
  private let plan: JSONPlan
  /// Keeps the types alive.
  private let schema: Schema
  /// If the message is a union of shapes, which of its cases vouch for themselves.
  private let vouching: [Bool]
  /// The step of the last such case that was met. Trying it first spares the look ahead.
  private var likelyStep: Int?

  /// Nil unless the message is one JSON text.
  package init?(_ interpreter: Interpreter) {
    guard case .json(let type, .json) = interpreter.reference.root else { return nil }
    (plan, schema) = (JSONPlan(type), interpreter.schema)
    if case .jsonUnion(let union) = interpreter.reference.layout.body, case .shape = union.selection
    {
      vouching = union.cases.indices.map(union.vouchesForItself)
    } else {
      vouching = []
    }
  }

  package func passes(_ bytes: UnsafeRawBufferPointer) -> Bool {
    guard !vouching.isEmpty, case .union(let selector, let cases) = plan.steps[0] else {
      return passes(bytes, step: 0)
    }
    if let likelyStep, passes(bytes, step: likelyStep) { return true }
    let input = JSONScanner(bytes, keepsValues: false)
    guard let index = try? plan.selectors[selector].select(input),
      cases.lowerBound + index != likelyStep
    else { return false }
    likelyStep = vouching[index] ? cases.lowerBound + index : nil
    return passes(bytes, step: cases.lowerBound + index)
  }

  private func passes(_ bytes: UnsafeRawBufferPointer, step: Int) -> Bool {
    var input = JSONScanner(bytes, keepsValues: false)
    return (try? plan.isClean(step, &input)) == true && (try? input.expectEnd()) != nil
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
