/// What the page says of one type in one version. All text is Markdown.
struct Description: Equatable {
  struct Row: Equatable {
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
    return !["Tag", "Value"].contains(headers.first)
      || rows.allSatisfy { row in
        other.rows.allSatisfy { ($0.name == row.name) == ($0.cells[0] == row.cells[0]) }
      }
  }
}
