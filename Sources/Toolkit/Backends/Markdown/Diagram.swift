/// A row of labelled boxes in plain text, which goes on below when it gets too wide.
enum Diagram {
  struct Box: Equatable {
    enum Border: Character {
      case fixed = "-"
      case variable = "~"
      case conditional = "."
    }

    /// What stands above its left edge.
    var position: String
    var name: String
    var detail: String
    var border = Border.fixed

    fileprivate var width: Int { max(position.count, name.count, detail.count) + 2 }
  }

  private static let width = 88

  static func draw(_ boxes: [Box]) -> String {
    var rows: [[Box]] = []
    var room = 0
    for box in boxes {
      if box.width >= room {
        rows.append([])
        room = width
      }
      rows[rows.count - 1].append(box)
      room -= box.width + 1
    }
    return rows.map(draw(row:)).joined(separator: "\n")
  }

  private static func draw(row boxes: [Box]) -> String {
    func line(_ edge: String, _ label: (Box) -> String) -> String {
      boxes.map { box in
        edge + label(box) + String(repeating: " ", count: box.width - label(box).count)
      }.joined() + edge
    }
    let border = line("+") { String(repeating: $0.border.rawValue, count: $0.width) }
    let positions = String(line(" ") { " " + $0.position }.reversed().drop { $0 == " " }.reversed())
    return [positions, border, line("|") { " " + $0.name }, line("|") { " " + $0.detail }, border]
      .filter { !$0.isEmpty }.joined(separator: "\n")
  }
}
