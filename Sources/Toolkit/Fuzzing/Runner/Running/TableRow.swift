/// A name, then figures flush right. Rows are printed as they come, so those have one width.
func tableRow(_ cells: [String], nameWidth: Int) -> String {
  cells[0] + String(repeating: " ", count: nameWidth - cells[0].count)
    + cells.dropFirst().map { String(repeating: " ", count: max(1, 14 - $0.count)) + $0 }.joined()
}
