import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigValidator

/// Lets the first few problems of each kind through and counts the rest, as what a sender or a
/// capture does once it tends to do all the time.
struct Repeats {
  struct Group {
    let type: String
    let code: ErrorCode
    let severity: Problem.Severity
    let status: Verdict.Status
    /// Without the numbers of elements, and masked. Nil for a group of many different fields.
    var path: String?
    var listed = 0
    var leftOut = 0
    var last = ""

    /// `1995 more errors in Cedalo.Message r5, Battery [wrong-type], up to frame 2003`.
    var description: String {
      let field = path.map { $0.isEmpty ? "" : ", \($0)" } ?? ", other fields"
      let count = Wording.count(leftOut, "more \(severity.rawValue)")
      return "\(count) in \(type)\(field) [\(code)], up to \(last)"
    }
  }

  /// Keys may be anything, so past this many a type and a code have one group for all others.
  private static let mostFields = 20

  private let explainer: Explainer
  private let limit: (Verdict) -> Int
  private var groups: [Group] = []
  /// By type and code, then by what else tells problems apart.
  private var indices: [String: [String?: Int]] = [:]

  /// - Parameter limit: How many problems of one kind to list for such a layer.
  init(_ explainer: Explainer, limit: @escaping (Verdict) -> Int) {
    (self.explainer, self.limit) = (explainer, limit)
  }

  /// Those of which some were left out.
  var thinned: [Group] { groups.filter { $0.leftOut > 0 } }

  /// The layer with the problems that are to be listed, masked. Nil if there are none.
  mutating func admit(_ layer: Verdict, of record: Record, in file: String = "") -> Verdict? {
    var (admitted, homes) = (layer, [Int]())
    admitted.problems = layer.problems.filter { problem in
      let index = index(of: problem, in: layer)
      guard groups[index].listed < limit(layer) else {
        groups[index].leftOut += 1
        groups[index].last = record.place.phrase + (file.isEmpty ? "" : " of \(file)")
        return false
      }
      groups[index].listed += 1
      homes.append(index)
      return true
    }
    guard !homes.isEmpty else { return nil }
    admitted = explainer.masking(admitted, of: record)
    for (index, problem) in zip(homes, admitted.problems) where groups[index].path != nil {
      groups[index].path = problem.path.withoutIndices.abridged(to: 200)
    }
    return admitted
  }

  private mutating func index(of problem: Problem, in layer: Verdict) -> Int {
    let kind = "\(layer.type.title) \(problem.code) \(problem.severity) \(layer.status)"
    let isToldByText = layer.status == .skipped && !layer.isJunk || problem.code == .brokenRule
    var subject: String? =
      "\(problem.path.withoutIndices) \(isToldByText ? problem.text : problem.rule ?? "")"
    if indices[kind]?[subject] == nil, indices[kind]?.count ?? 0 >= Self.mostFields {
      subject = nil
    }
    if let index = indices[kind]?[subject] { return index }
    indices[kind, default: [:]][subject] = groups.count
    groups.append(
      Group(
        type: layer.type.title, code: problem.code, severity: problem.severity,
        status: layer.status,
        path: subject.map { _ in "" }))
    return groups.count - 1
  }

}
