/// What the page says of one type in one version. All text is Markdown.
struct Description: Hashable {
  struct Row: Hashable {
    /// How the text refers to the field or case. Rows are matched across versions by it.
    var name: String
    var cells: [String]
    /// Its name in the spec, then its former ones. They match a row that has been renamed.
    var identities: [String] = []
  }

  /// The paragraphs before the layout.
  var lead: [String] = []
  var diagrams: [String] = []
  var headers: [String] = []
  var rows: [Row] = []
  /// The list after the layout.
  var rules: [String] = []

  /// Whether one table can show both: no part moves, and no case changes its number.
  func sharesTable(with other: Self) -> Bool {
    guard diagrams == other.diagrams, headers == other.headers else { return false }
    guard ["Tag", "Value"].contains(headers.first) else { return true }
    let pairs = Set((rows + other.rows).map { [$0.name, $0.cells[0]] })
    return [0, 1].allSatisfy { side in Set(pairs.map { $0[side] }).count == pairs.count }
  }
}
