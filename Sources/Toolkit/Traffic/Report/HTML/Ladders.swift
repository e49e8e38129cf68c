import WirejigCapture
import WirejigCore
import WirejigEngine
import WirejigMQTT
import WirejigValidator

/// Draws each connection as two posts with a rung for each message. Of a long one it keeps the start, and each fault with what led up to it.
struct Ladders {
  private struct Rung {
    let position: Int
    let place: InputPlace
    let sender: Role?
    let label: String
    let standing: Standing
    var faults: [String] = []
  }

  private struct Ladder {
    var title: String

    let start: InputPlace
    var rungs: [Rung] = []
    var recent: [Rung] = []
    var count = 0
    var faults = 0
  }

  private static let (opening, leadUp, mostRungs, mostLadders) = (30, 3, 150, 40)

  /// By input and connection.
  private var ladders: [[Int]: Ladder] = [:]
  private var order: [[Int]] = []
  private var leftOut = 0
  private var input = (number: 0, name: "")

  mutating func begin(input name: String) { input = (input.number + 1, name) }

  /// - Parameter faults: Gives the record's problems, masked.
  mutating func add(_ record: Record, _ standing: Standing, faults: () -> [String]) {
    guard !record.isUnbound, record.verdict.type.name != "BLE.AdvertisingData" else { return }
    let route = record.route
    // Each entry of an archive is a connection of its own.
    let key = [input.number, record.place.unit == .entry ? 0 : route?.connection ?? 0]
    let isFault = standing != .valid && standing != .skipped
    if ladders[key] == nil {
      guard order.count < Self.mostLadders || isFault && order.count < 2 * Self.mostLadders else {
        leftOut += 1
        return
      }
      let ends = [route?.source, route?.destination].map { $0?.description }
      let (client, server) = route?.sender == .server ? (ends[1], ends[0]) : (ends[0], ends[1])
      let title =
        client.flatMap { client in server.map { "\(input.name): \(client) and \($0)" } }
        ?? input.name
      ladders[key] = Ladder(title: title, start: record.place)
      order.append(key)
    }
    guard var ladder = ladders.removeValue(forKey: key) else { return }
    defer { ladders[key] = ladder }
    (ladder.count, ladder.faults) = (ladder.count + 1, ladder.faults + (isFault ? 1 : 0))
    guard ladder.rungs.count < Self.mostRungs else { return }
    var rung = Rung(
      position: ladder.count, place: record.place, sender: record.sender, label: record.rungLabel,
      standing: standing)
    guard isFault || ladder.count <= Self.opening else {
      ladder.recent = ladder.recent.suffix(Self.leadUp - 1) + [rung]
      return
    }
    if isFault { rung.faults = faults() }
    (ladder.rungs, ladder.recent) = (ladder.rungs + ladder.recent + [rung], [])
  }

  var section: Markup? {
    let all = order.compactMap { ladders[$0] }.filter { $0.count > 1 }
    guard !all.isEmpty else { return nil }
    let shown = all.firstIndex { $0.faults > 0 } ?? 0
    let note =
      leftOut > 0 ? "\(Wording.count(leftOut, "packet")) of further connections are not drawn" : ""
    return """
      <section id="ladders"><h2>Connections<small>\(note)</small></h2>
      \(all.enumerated().map { Self.markup($1, isOpen: $0 == shown) })</section>
      """
  }

  private static func markup(_ ladder: Ladder, isOpen: Bool) -> Markup {
    var (rows, position) = ([Markup](), 0)
    func skip(to next: Int) {
      if next > position + 1 {
        rows.append(
          "<li class=\"skip\"><span></span><p>\(count: next - position - 1) more</p></li>\n")
      }
      position = next
    }
    for rung in ladder.rungs + ladder.recent {
      skip(to: rung.position)
      let tone = rung.standing == .invalid ? "error" : rung.faults.isEmpty ? "neutral" : "warning"
      let elapsed = rung.place.microseconds(since: ladder.start).flatMap {
        $0 < 0 ? nil : "+" + Wording.duration(microseconds: $0)
      }
      let faults = rung.faults.prefix(3).map { text -> Markup in
        "<em>\(text.abridged(to: 300))</em>"
      }
      rows.append(
        """
        <li class="\(tone) \(rung.sender?.name ?? "either")"><span>\(rung.place.phrase) <small>\(elapsed ?? "")</small></span>\
        <p>\(rung.label)</p><div>\(faults)</div></li>

        """)
    }
    skip(to: ladder.count + 1)
    let faults: Markup =
      " <span class=\"pill warning\">\(Wording.count(ladder.faults, "fault"))</span>"
    return """
      <details class="card ladder"\(isOpen ? " open" as Markup : "")><summary>\(ladder.title) \
      <span class="faint">\(Wording.count(ladder.count, "message"))</span>\(ladder.faults > 0 ? faults : nil)</summary>
      <ol><li class="posts"><span></span><p><b>client</b><b>server</b></p></li>
      \(rows)</ol></details>

      """
  }

  static let style: Markup = """
    .ladder { margin-bottom: 8px; overflow-wrap: anywhere; }
    .ladder summary { padding: 8px 14px; cursor: pointer; }
    .ladder ol { max-height: 560px; margin: 0; padding: 0 14px 12px; overflow: auto; list-style: none; font-size: 12.5px; }
    .ladder li { display: grid; grid-template-columns: 150px minmax(160px, 420px) 1fr; column-gap: 16px; align-items: stretch; }
    .ladder li > span { align-self: center; color: var(--faint); font-variant-numeric: tabular-nums; }
    .ladder p { position: relative; padding: 3px 14px 11px; border-inline: 2px solid var(--bar); text-align: center; }
    .ladder li:not(.posts, .skip) p::before { content: ""; position: absolute; inset: auto 0 7px; border-top: 1.5px solid var(--tone); }
    .ladder .either p::before { border-top-style: dotted !important; }
    .ladder .client p::after, .ladder .server p::after { content: ""; position: absolute; bottom: 2.5px; border: 5px solid transparent; }
    .ladder .client p::after { right: 0; border-right: 0; border-left: 9px solid var(--tone); }
    .ladder .server p::after { left: 0; border-left: 0; border-right: 9px solid var(--tone); }
    .ladder .posts p { display: flex; justify-content: space-between; padding: 0 0 4px; border: 0; }
    .ladder .skip p { border-inline-style: dashed; color: var(--faint); }
    .ladder .error p, .ladder .warning p { color: var(--tone); background: var(--wash); font-weight: 600; }
    .ladder div { align-self: center; }
    .ladder em { display: block; color: var(--tone); font-style: normal; }
    """
}

extension Record {
  fileprivate var rungLabel: String {
    guard !isRemark else { return "(no message)" }
    var names = layers.map { $0.subject ?? $0.type.name }
    if verdict.type.name == "MQTT.Packet",
      let type = verdict.bytes.first.flatMap({ MQTT.PacketType(rawValue: $0 >> 4) })
    {
      names[0] = type.description
    } else if verdict.type.name == "BLE.ATT", case .gatt(let access) = channel {
      names[0] = access.operation.rawValue
    }
    if payloads.isEmpty, verdict.type.carriesOthers || verdict.bytes.isEmpty, let channel {
      names.append(channel.description.abridged(to: 60))
    }
    return names.joined(separator: ": ")
  }
}
