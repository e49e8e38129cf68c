extension SpecMaker {
  /// A protocol named after its seed, of any kind. Every other one has a second version, with some
  /// decisions turned. It may have faults.
  package static func anyText(seed: UInt64) -> String {
    func lines(_ maker: SpecMaker) -> [Substring] {
      let text =
        seed % 3 == 0
        ? maker.text() : seed % 3 == 1 ? maker.spelledText() : maker.formatText(kind: seed / 6)
      return Array(text.split(separator: "\n").dropFirst())
    }
    func marked(_ lines: [Substring], _ attribute: String) -> [String] {
      lines.map {
        $0.hasSuffix("{") && !$0.hasPrefix(" ") ? "\($0.dropLast())\(attribute) {" : String($0)
      }
    }
    var random = SeededGenerator(seed: seed)
    let first = SpecMaker(seed: random.next())
    let old = lines(first)
    let turns = first.decisions.shuffled(using: &random).prefix(4).map {
      ($0, Int.random(in: 1...5, using: &random))
    }
    let new = lines(SpecMaker(seed: first.seed, turns: Dictionary(uniqueKeysWithValues: turns)))
    let head =
      "protocol P\(seed) { \(seed % 2 == 0 ? "" : "versions v1, v2, ")peers app, byteOrder little }"
    let body =
      seed % 2 == 0 ? old.map(String.init) : marked(old, "@removed(v2)") + marked(new, "@since(v2)")
    return ([head] + body).joined(separator: "\n")
  }
}
