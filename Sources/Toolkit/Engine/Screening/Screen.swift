import WirejigCompiler
import WirejigCore

/// Tells quickly whether the interpreter would find a message free of errors and warnings. It runs
/// the plan with no paths and no values, so the few messages that do not pass are read again.
package final class Screen {
  static let style = {
    var style = Style(for: .screen)
    (style.buildsValues, style.givesResult) = (false, false)
    return style
  }()

  private let evaluator = Evaluator()
  private let interpreter: Interpreter
  private let whole: Procedure
  private let syntax: TextSyntax?
  private let arguments: [Datum]
  /// Nil unless the message is a union of shapes.
  private let selector: JSONSelector?
  /// Those of its cases that vouch for themselves.
  private let vouching: [(type: TypeReference, procedure: Procedure)?]
  /// The last such case that was met. Trying it first spares the look ahead.
  @exclusivity(unchecked) private var likely: Int?
  @exclusivity(unchecked) private var outline: JSONOutline?
  @exclusivity(unchecked) private var outlinedCase: Int?
  /// The case of the latest message, if that passed and its case became known on the way.
  @exclusivity(unchecked) package private(set) var latestCase: Int?
  /// How many messages in a row did not fit the outline.
  @exclusivity(unchecked) private var misses = 0

  package init(_ interpreter: Interpreter) {
    let layout = interpreter.reference.layout
    (self.interpreter, syntax, arguments) = (
      interpreter, interpreter.syntax, interpreter.parameters
    )
    whole = evaluator.procedure(forMessage: interpreter.reference, Self.style)
    evaluator.machine.observer.stopsAtWarnings = true
    guard case .jsonUnion(let union) = layout.body, case .shape = union.selection,
      layout.sizeLimit == nil, syntax == .json
    else {
      (selector, vouching) = (nil, [])
      return
    }
    selector = union.caseSelection.build()
    vouching = union.cases.indices.map { [evaluator] index in
      union.vouchingStruct(at: index).map { ($0, evaluator.procedure(forMessage: $0, Self.style)) }
    }
  }

  package func passes(_ bytes: UnsafeRawBufferPointer) -> Bool {
    if outline?.fits(bytes, on: evaluator.machine) == true {
      (misses, latestCase) = (0, outlinedCase)
      return true
    }
    latestCase = nil
    guard passesInFull(bytes) else { return false }
    latestCase = likely
    misses &+= 1
    // Ever rarer tries keep the cost small where no two messages are alike.
    if misses >= 4, misses & (misses &- 1) == 0, syntax == .json {
      let type = likely.flatMap { vouching[$0]?.type } ?? interpreter.reference
      (outline, outlinedCase) = (JSONOutline(bytes, as: type, evaluator), likely)
    }
    return true
  }

  private func passesInFull(_ bytes: UnsafeRawBufferPointer) -> Bool {
    guard let selector else { return passes(bytes, whole) }
    if let likely, let own = vouching[likely], passes(bytes, own.procedure) { return true }
    guard let index = try? selector.select(JSONScanner(bytes, keepsValues: false)), index != likely
    else { return false }
    likely = vouching[index] == nil ? nil : index
    return passes(bytes, vouching[index]?.procedure ?? whole)
  }

  private func passes(_ bytes: UnsafeRawBufferPointer, _ procedure: Procedure) -> Bool {
    (try? procedure.readWhole(bytes, syntax, arguments: arguments, on: evaluator.machine)) != nil
  }
}

extension JSONUnion {
  /// The case's struct, if a message that is clean as that is sure to be taken for it: it then has
  /// the keys of its own shape, and for each earlier shape it lacks one.
  fileprivate func vouchingStruct(at index: Int) -> TypeReference? {
    guard case .named(let reference) = cases[index].body, let body = reference.layout.jsonStruct,
      body.undeclaredKeys != .kept(isExpected: true), body.expectedKeys.isEmpty, body.others == nil,
      cases[index].shape.kinds.contains(.object)
    else { return nil }
    let declared = Set(body.fields.flatMap(\.keys))
    let certain = body.fields.filter { $0.isRequired && $0.keys.count == 1 }.map {
      Array($0.key.utf8)
    }
    let vouches =
      cases[index].shape.keys.allSatisfy { certain.contains(Array($0.utf8)) }
      && cases[..<index].allSatisfy {
        !$0.shape.kinds.contains(.object) || !declared.isSuperset(of: $0.shape.keys)
      }
    return vouches ? reference : nil
  }
}

extension Decoding {
  package var isClean: Bool { errors.isEmpty && warnings.isEmpty }
}
