import WirejigCore

/// Reads the time at the head of each line of a log. Only its differences mean anything.
struct LogClock {
  private static let day = 86_400

  private var latest: Int?
  /// The count at the start of 1970, once a line has had a date.
  private var epoch: Int?

  /// `10:15:02.345` among the first words, or first of all `[5.123456]`, `I (8120)` or seconds since 1970.
  mutating func stamp(_ place: inout InputPlace, from line: Text) {
    let head = line.prefix(64).prefix { $0 != .ascii("{") }
    guard
      let (seconds, fraction) = timeOfDay(in: head, isAll: head.count == line.count)
        ?? Self.count(in: head)
    else { return }
    let nanoseconds = Text(fraction + repeatElement(.ascii("0"), count: 9)).prefix(9).number() ?? 0
    (place.time, place.clock) = (
      WireDate(unixSeconds: seconds, nanoseconds: nanoseconds),
      fraction.isEmpty ? .seconds : .relative
    )
  }

  private mutating func timeOfDay(in head: Text, isAll: Bool) -> (Int, Text)? {
    guard
      let colon = head.indices.dropFirst().dropLast(5).first(where: {
        head[$0] == .ascii(":") && head[$0 - 1].isDigit
      }),
      head[colon + 3] == .ascii(":")
    else { return nil }
    let (before, after) = (head[..<colon], head[(colon + 6)...])
    let digits = before.suffix(before.reversed().prefix(while: \.isDigit).count)
    let edges = [before.dropLast(digits.count).last, after.first].compactMap { $0 }
    // Bytes and addresses have colons too.
    guard digits.count <= 2,
      !edges.contains(where: {
        $0.isHexDigit || $0 == .ascii(":") && $0 == edges.first && before.count > 2
      }),
      !after.dropFirst().prefix(2).allSatisfy(\.isHexDigit) || after.first != .ascii(":"),
      !after.trimmed.isEmpty || !isAll, var hours = digits.number(),
      let minutes = head[colon + 1..<colon + 3].number(),
      let seconds = head[colon + 4..<colon + 6].number(), minutes < 60, seconds <= 60
    else { return nil }
    let fraction: Text =
      after.first?.isOne(of: ".,") == true ? after.dropFirst().prefix(while: \.isDigit) : []
    let noon = after.dropFirst(fraction.isEmpty ? 0 : fraction.count + 1).trimmed
    if noon.begins("AM") || noon.begins("PM") { hours = hours % 12 + (noon.begins("PM") ? 12 : 0) }
    let ofDay = (hours * 60 + minutes) * 60 + seconds
    // With no date, it is the day that lies nearest.
    var time =
      ofDay + Self.day * Int((Double((latest ?? ofDay) - ofDay) / Double(Self.day)).rounded())
    if let midnight = Self.date(in: before.dropLast(digits.count + 1).suffix(10)) {
      epoch = epoch ?? time - ofDay - midnight
      time = (epoch ?? 0) + midnight + ofDay
    }
    latest = time
    return (time, fraction)
  }

  /// `2026-01-31`, in seconds since 1970.
  private static func date(in text: Text) -> Int? {
    guard text.count == 10, text.first?.isDigit == true else { return nil }
    return WireDate(String(decoding: text, as: UTF8.self) + "T00:00:00Z").map { Int($0.seconds) }
  }

  private static func count(in head: Text) -> (Int, Text)? {
    if head.dropFirst().begins(" ("),
      let milliseconds = head.dropFirst(3).prefix(13).before(")").number()
    {
      return (milliseconds / 1000, Text(String(1000 + milliseconds % 1000).utf8.dropFirst()))
    }
    let isBracketed = head.first == .ascii("[")
    let text = head.dropFirst(isBracketed ? 1 : 0).drop(while: \.isBlank)
    let whole = text.prefix(while: \.isDigit)
    guard whole.count == 10 || isBracketed && whole.count < 10,
      text.dropFirst(whole.count).first == .ascii("."),
      case let fraction = text.dropFirst(whole.count + 1).prefix(while: \.isDigit),
      fraction.count >= 3, let seconds = whole.number()
    else { return nil }
    return (seconds, fraction)
  }
}
