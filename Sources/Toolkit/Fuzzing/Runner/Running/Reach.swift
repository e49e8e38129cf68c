import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness

/// Which types, cases and rules of a spec some inputs have reached.
package struct Reach {
  private struct Row {
    let type: NamedType
    var accepted = 0
    var refused = 0
    var cases: [(name: String, wasAccepted: Bool)] = []
    var rules: [(rule: CheckedRule, wasBroken: Bool)] = []
    var wasAccepted = false
  }

  private var rows: [Row] = []
  private let inputCount: Int

  package init(of inputs: [[UInt8]], in target: any MessageTarget) {
    inputCount = inputs.count
    let interpreters = target.messages.map(\.interpreter)
    let readings = Readings(interpreters.map { ($0.reference.label, $0) })
    let (accepted, refused) = (Trace(notesRules: true), Trace(notesRules: true))
    var counts: [String: (accepted: Int, refused: Int)] = [:]
    for input in inputs.map(LabelledInput.init) {
      let interpreter = readings[input.label].reading
      let isValid = interpreter.decode(input.content, detail: .problems).errors.isEmpty
      _ = interpreter.decode(input.content, detail: .problems, trace: isValid ? accepted : refused)
      var count = counts[interpreter.reference.type.qualifiedName] ?? (0, 0)
      if isValid { count.accepted += 1 } else { count.refused += 1 }
      counts[interpreter.reference.type.qualifiedName] = count
    }

    let reachable = interpreters.map(\.reference.reachable)
    var seenRules: Set<CheckedRule> = []
    let rules = reachable.flatMap(\.rules).filter { seenRules.insert($0).inserted }
    let met = Dictionary(
      grouping: interpreters.map(\.reference) + reachable.flatMap(\.types), by: \.type.qualifiedName
    )
    var seenSchemas: Set<String> = []
    let schemas = interpreters.map(\.schema).flatMap { [$0] + $0.everyImport }
    for type in schemas.filter({ seenSchemas.insert($0.name).inserted }).flatMap(\.types) {
      guard let versions = met[type.qualifiedName] else { continue }
      let cases = Set(versions.flatMap(\.layout.shape.cases).map(\.name))
      func wasAccepted(_ member: String?) -> Bool {
        versions.contains { accepted.parts.contains(Trace.Part($0, member: member)) }
      }
      var row = Row(type: type)
      (row.accepted, row.refused) = counts[type.qualifiedName] ?? (0, 0)
      row.wasAccepted = row.accepted > 0 || wasAccepted(nil)
      row.cases = type.shape.cases.map(\.name).filter {
        cases.contains($0) && $0 != Shape.unknownKey
      }.map {
        ($0, wasAccepted($0))
      }
      let owners = ([type] + type.caseStructs).map(\.qualifiedName)
      row.rules = rules.filter { owners.contains($0.owner) }.map {
        ($0, refused.brokenRules?.contains($0) == true)
      }
      rows.append(row)
    }
  }

  /// A table of the types, then all that was never reached.
  package var lines: [String] {
    func share(_ marks: [Bool]) -> String {
      marks.isEmpty ? "-" : "\(marks.count { $0 }) of \(marks.count)"
    }
    let table =
      [["Type", "Accepted", "Refused", "Cases met", "Rules broken"]]
      + rows.map { row in
        let counts = [row.accepted, row.refused].map {
          row.accepted + row.refused == 0 ? "-" : String($0)
        }
        return [row.type.qualifiedName] + counts + [
          share(row.cases.map(\.wasAccepted)), share(row.rules.map(\.wasBroken)),
        ]
      }
    let width = table.map(\.[0].count).reduce(0, max)
    return ["Of the \(Wording.count(inputCount, "input")) that the search kept:"]
      + table.map { tableRow($0, nameWidth: width) }
      + (gaps.isEmpty ? ["Every type and case was accepted, and every rule broken."] : gaps)
  }

  private var gaps: [String] {
    rows.flatMap { row -> [String] in
      let name = row.type.qualifiedName
      let unaccepted =
        row.wasAccepted ? row.cases.filter { !$0.wasAccepted }.map { "\(name).\($0.name)" } : [name]
      return unaccepted.map { "never accepted: \($0)" }
        + row.rules.filter { !$0.wasBroken }.map(\.rule).map { rule in
          let place = rule.path.isEmpty ? rule.owner : "\(rule.owner).\(rule.path)"
          return "never broken: \(place): \(rule.demand)"
        }
    }
  }
}
