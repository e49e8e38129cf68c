import WirejigValidator

/// How a record fared, over all its layers. The page's script knows the raw values.
enum Standing: Int, CaseIterable {
  case valid, warned, invalid, incomplete, skipped

  init(_ record: Record) {
    switch record.verdict.status {
    case .incomplete: self = .incomplete
    case .skipped: self = .skipped
    case .valid, .invalid:
      self = record.isInvalid ? .invalid : record.hasProblems ? .warned : .valid
    }
  }
}

/// Decides what a page keeps of each record, so that it stays quick. Each fault that it is given keeps its row.
struct RecordBudget {
  enum Share { case nothing, row, rowAndBytes }

  /// So many clean records are kept from the start, unless they eat into the room for the samples.
  /// Later ones are thinned out more and more.
  private static let (cleanPrefix, roomForSamples) = (2000, 2 << 20)
  private static let (samplesPerStride, examplesPerKind, mostKinds) = (100, 5, 500)

  private(set) var cleanLeftOut = 0
  private(set) var rowsWithoutBytes = 0
  /// Records whose faults are all like many before them.
  var repeatsLeftOut = 0
  private var clean = 0
  private var (stride, samples) = (16, 0)
  private var examples: [String: Int] = [:]
  /// The bytes of page left for the details of each standing, so that none starves another.
  private var allowances: [Standing: Int] = [
    .valid: 6 << 20, .warned: 2 << 20, .invalid: 6 << 20, .incomplete: 1 << 19, .skipped: 3 << 20,
  ]

  mutating func share(of record: Record, _ standing: Standing) -> Share {
    let isExample = takeExample(record, standing)
    // Examples may overdraw, but not without end.
    let room = allowances[standing] ?? 0
    let hasRoom = room > (isExample ? -(2 << 20) : 0)
    if standing == .valid || standing == .skipped && (record.isUnbound || !record.hasProblems) {
      if (takeSample(room: room) || isExample) && hasRoom { return .rowAndBytes }
      cleanLeftOut += 1
      return .nothing
    }
    if hasRoom { return .rowAndBytes }
    rowsWithoutBytes += 1
    return .row
  }

  mutating func spend(_ size: Int, on standing: Standing) { allowances[standing]? -= size }

  private mutating func takeSample(room: Int) -> Bool {
    clean += 1
    guard clean > Self.cleanPrefix || room < Self.roomForSamples else { return true }
    guard clean % stride == 0 else { return false }
    samples += 1
    if samples % Self.samplesPerStride == 0 { stride *= 2 }
    return true
  }

  /// The first few of each type and fault, however late they come.
  private mutating func takeExample(_ record: Record, _ standing: Standing) -> Bool {
    let layer = record.payloads.first ?? record.verdict
    let problem = layer.problems.first ?? record.verdict.problems.first
    let start = layer.type.carriesOthers ? layer.bytes.first ?? 0 : 0
    let kind =
      "\(standing) \(layer.type.name) \(start) \(problem?.code.rawValue ?? "") \(problem?.path ?? "")"
    let count = examples[kind] ?? 0
    guard count < Self.examplesPerKind, count > 0 || examples.count < Self.mostKinds else {
      return false
    }
    examples[kind] = count + 1
    return true
  }
}
