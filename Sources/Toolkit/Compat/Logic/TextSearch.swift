import WirejigCompiler
import WirejigCore

/// Looks for a text of some length that fits some patterns and misses others, by walking all their
/// tables at once.
struct TextSearch {
  enum Outcome: Equatable {
    case found(String)
    case none
    case gaveUp
  }

  private static let mostSteps = 2_000_000
  /// Readable ones first. Patterns tell other characters apart only by their length.
  private static let characters =
    ([0x61...0x7A, 0x30...0x39, 0x20...0x7F, 0...0x1F].joined() + [0xE9, 0x20AC, 0x1F331])
    .compactMap { Unicode.Scalar($0 as UInt32) }

  private let demands: [(pattern: TextPattern, fits: Bool)]
  /// One of each group of characters that act alike.
  private let alphabet: [Unicode.Scalar]

  init(_ demands: [(pattern: TextPattern, fits: Bool)]) {
    self.demands = demands
    var seen: Set<[UInt8]> = []
    alphabet = Self.characters.filter { character in
      seen.insert(demands.map { $0.pattern.column(of: character) } + [UInt8(character.utf8.count)])
        .inserted
    }
  }

  /// The shortest such text.
  func find(length lengths: IntegerSet) -> Outcome {
    guard let longest = lengths.bounds?.upperBound.clamped else { return .none }
    guard let graph = makeGraph() else { return .gaveUp }
    // For each length in bytes, the states that can be reached, and the last step to each.
    var layers: [[Int: (from: Int, character: Unicode.Scalar)]] =
      graph.isUseful[0] ? [[0: (0, " ")]] : []
    var (length, steps) = (0, 0)
    while length < layers.count, length <= longest {
      let states = layers[length].keys.sorted()
      if lengths.contains(WideInteger(length)),
        var state = states.first(where: { graph.isGoal[$0] })
      {
        var reversed: [Unicode.Scalar] = []
        while length > 0, let (earlier, character) = layers[length][state] {
          reversed.append(character)
          (state, length) = (earlier, length - character.utf8.count)
        }
        return .found(String(String.UnicodeScalarView(reversed.reversed())))
      }
      for state in states {
        for (character, next) in zip(alphabet, graph.targets[state]) where graph.isUseful[next] {
          let end = length + character.utf8.count
          while layers.count <= end { layers.append([:]) }
          // A later step to the same state has a shorter character, which reads better.
          if layers[end][next]?.character.utf8.count ?? 5 > character.utf8.count {
            layers[end][next] = (state, character)
          }
        }
      }
      (length, steps) = (length + 1, steps + 1 + states.count * alphabet.count)
      guard steps < Self.mostSteps else { return .gaveUp }
    }
    return .none
  }

  private struct Graph {
    var targets: [[Int]] = []
    var isGoal: [Bool] = []
    /// A goal can be reached from it.
    var isUseful: [Bool] = []
  }

  private func makeGraph() -> Graph? {
    var states = [demands.map { _ in 0 }]
    var (graph, numbers, sources) = (Graph(), [states[0]: 0], [[Int]()])
    while graph.targets.count < states.count {
      let (number, state) = (graph.targets.count, states[graph.targets.count])
      guard number * alphabet.count < Self.mostSteps / 10 else { return nil }
      graph.isGoal.append(zip(demands, state).allSatisfy { $0.pattern.accepts($1) == $0.fits })
      graph.targets.append(
        alphabet.map { character in
          let next = zip(demands, state).map { $0.pattern.state(after: $1, character) }
          let target = numbers[next] ?? states.count
          if target == states.count {
            numbers[next] = target
            states.append(next)
            sources.append([])
          }
          sources[target].append(number)
          return target
        })
    }
    graph.isUseful = graph.isGoal
    var waiting = states.indices.filter { graph.isGoal[$0] }
    while let state = waiting.popLast() {
      for source in sources[state] where !graph.isUseful[source] {
        graph.isUseful[source] = true
        waiting.append(source)
      }
    }
    return graph
  }
}

extension TextPattern {
  fileprivate func column(of character: Unicode.Scalar) -> UInt8 {
    columns[Int(min(character.value, 128))]
  }

  fileprivate func accepts(_ state: Int) -> Bool { rows[state * rowLength] == 1 }

  fileprivate func state(after state: Int, _ character: Unicode.Scalar) -> Int {
    Int(rows[state * rowLength + 1 + Int(column(of: character))])
  }
}

extension TextType {
  var demands: [(pattern: TextPattern, fits: Bool)] { pattern.map { [($0, true)] } ?? [] }
}
