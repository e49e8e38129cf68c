/// A moment in time, without Foundation. Its text is an RFC 3339 date and time.
///
/// Any offset from UTC is read. It is written in UTC with 3, 6 or 9 places, as in
/// `2023-11-14T22:15:23.456Z`.
public struct WireDate: Hashable, Comparable, Sendable, LosslessStringConvertible {
  /// Whole seconds since 1970-01-01 UTC.
  public let seconds: Int64
  /// The part of a second, from 0 to 999,999,999.
  public let nanoseconds: Int32

  /// Fails outside the years 0 to 9999, or if `nanoseconds` is not part of one second.
  public init?(seconds: Int64, nanoseconds: Int32 = 0) {
    guard (-62_167_219_200..<253_402_300_800).contains(seconds),
      (0..<1_000_000_000).contains(nanoseconds)
    else { return nil }
    self.seconds = seconds
    self.nanoseconds = nanoseconds
  }

  /// Reads an RFC 3339 date and time.
  public init?(_ text: String) {
    guard let date = text.utf8.withRawBytes(WireDate.init(utf8:)) else { return nil }
    self = date
  }

  init?(utf8: UnsafeRawBufferPointer) {
    var input = ByteReader(utf8)
    func take(_ character: Unicode.Scalar) -> Bool {
      guard let next = input.peek(at: input.offset),
        (next.isLetter ? next & ~0x20 : next) == .ascii(character)
      else { return false }
      return (try? input.skip(1)) != nil
    }
    func number(_ count: Int, _ range: ClosedRange<Int64>) -> Int64? {
      guard let digits = try? input.bytes(count: count), digits.allSatisfy({ $0.isDigit }) else {
        return nil
      }
      let value = digits.reduce(0) { $0 * 10 + Int64($1 - 0x30) }
      return range.contains(value) ? value : nil
    }
    guard let year = number(4, 0...9999), take("-"), let month = number(2, 1...12), take("-"),
      let day = number(2, 1...31), take("T"), let hour = number(2, 0...23), take(":"),
      let minute = number(2, 0...59), take(":"), let second = number(2, 0...59)
    else { return nil }
    var nanoseconds: Int64 = 0
    if take(".") {
      let places = utf8[input.offset...].prefix(while: { $0.isDigit }).count
      guard (1...9).contains(places), let fraction = number(places, 0...999_999_999) else {
        return nil
      }
      nanoseconds = fraction * Int64(exactPowerOfTen(9 - places))
    }
    var zone: Int64 = 0
    if !take("Z") {
      let sign: Int64 = take("+") ? 1 : take("-") ? -1 : 0
      guard sign != 0, let hours = number(2, 0...23), take(":"), let minutes = number(2, 0...59)
      else { return nil }
      zone = sign * (hours * 60 + minutes)
    }
    let days = Self.days(before: month, in: year) + day - 1
    guard input.isAtEnd, days < Self.days(before: month + 1, in: year) else { return nil }
    self.init(
      seconds: ((days * 24 + hour) * 60 + minute - zone) * 60 + second,
      nanoseconds: Int32(nanoseconds))
  }

  /// For `Date(timeIntervalSince1970:)`.
  public var timeIntervalSince1970: Double { Double(seconds) + Double(nanoseconds) / 1e9 }

  /// The date and time in UTC, by RFC 3339.
  public var description: String { String(decoding: ByteWriter.collect(write), as: UTF8.self) }

  /// Whether `left` is the earlier.
  public static func < (left: Self, right: Self) -> Bool {
    (left.seconds, left.nanoseconds) < (right.seconds, right.nanoseconds)
  }

  func write(to output: inout ByteWriter) {
    let time = (seconds % 86_400 + 86_400) % 86_400
    let days = (seconds - time) / 86_400
    var year = (days + 719_528) / 366
    while Self.days(before: 1, in: year + 1) <= days { year += 1 }
    let month = (1...12).last { Self.days(before: $0, in: year) <= days } ?? 1
    let day = days - Self.days(before: month, in: year) + 1
    let places = nanoseconds % 1_000_000 == 0 ? 3 : nanoseconds % 1000 == 0 ? 6 : 9
    func part(_ value: Int64, _ places: Int, _ end: Unicode.Scalar) {
      output.digits(UInt64(value), atLeast: places)
      output.byte(.ascii(end))
    }
    part(year, 4, "-")
    part(month, 2, "-")
    part(day, 2, "T")
    part(time / 3600, 2, ":")
    part(time / 60 % 60, 2, ":")
    part(time % 60, 2, ".")
    if places == 9 { output.digits(UInt64(nanoseconds) / 100_000_000, atLeast: 1) }
    part(Int64(nanoseconds) / Int64(exactPowerOfTen(9 - places)) % 100_000_000, min(places, 8), "Z")
  }

  /// Days from 1970-01-01 to the first of a month. Month 13 is the next January.
  private static func days(before month: Int64, in year: Int64) -> Int64 {
    // Years that start in March have the leap day last. 400 more keep them positive.
    let years = year + 400 - (month < 3 ? 1 : 0)
    let months = (month + 9) % 12
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 865_565
  }
}
