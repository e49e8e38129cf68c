import WirejigCore
import WirejigLean

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import Glibc
#else
  import Foundation
#endif

let dateChecks = [
  Check(
    "date-text",
    words(
      "2024-02-29T23:59:59.5+01:00", "1900-02-28t00:00:00z", "9999-12-31T23:59:59.999999999-00:00",
      "0000-01-01T00:00:00.000001Z")
  ) { try checkReading(ofDate: $0.text) },
  Check("date-fields") { material in
    let fields = [9999, 13, 32, 24, 60, 61, 24, 60].map { most in
      String(material.number(in: 0...most)).padded(to: String(most).count)
    }
    let zone = ["Z", "+\(fields[6]):\(fields[7])", "-\(fields[6]):\(fields[7])"][
      material.number(in: 0...2)]
    try checkReading(
      ofDate: fields[..<3].joined(separator: "-") + "T" + fields[3..<6].joined(separator: ":")
        + zone)
  },
  Check("moment") { material in
    var seconds = Int(material.word(bytes: 5) % 316_000_000_000) - 62_200_000_000
    let nanoseconds =
      Int32(material.word(bytes: 4) % 1_000_000_001)
      / [1, 1000, 1_000_000][material.number(in: 0...2)]
    let scaled = material.flag() && nanoseconds <= 1_000_000 ? nanoseconds * 1000 : nanoseconds
    var time = tm()
    gmtime_r(&seconds, &time)
    let date = WireDate(seconds: Int64(seconds), nanoseconds: scaled)
    try expect(
      date != nil, (0...9999).contains(time.tm_year + 1900) && scaled < 1_000_000_000, "\(seconds)")
    guard let date else { return }
    let parts = [time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec].map {
      String($0).padded(to: 2)
    }
    var fraction = String(scaled).padded(to: 9)
    while fraction.count > 3, fraction.hasSuffix("000") { fraction.removeLast(3) }
    let text =
      "\(String(time.tm_year + 1900).padded(to: 4))-\(parts[0])-\(parts[1])T\(parts[2]):\(parts[3]):\(parts[4]).\(fraction)Z"
    try expect(date.description, text, "\(seconds)")
    try expect(writtenText { $0.jsonDate(date) }, "\"\(text)\"", "\(seconds)")
    try expect(scan("\"\(text)\"".utf8) { try $0.date() }, date, text)
    try require(
      abs(date.timeIntervalSince1970 - Double(seconds) - Double(scaled) / 1e9) < 1e-4,
      "\(date) is another time")
    try expect(WireDate(seconds: 0).map { date < $0 }, seconds < 0, "ordering \(date)")
  },
  Check("uuid", words("ABC00001-a0b1-FFFF-1234-1a2b3dd11002", "0x2A37", "0000180d")) { material in
    let (text, bytes) = (material.text, material.rest)
    let groups = bytes.split(separator: .ascii("-"), omittingEmptySubsequences: false)
    let expected =
      groups.map(\.count) == [8, 4, 4, 4, 12] ? plainBytes(inHex: Array(groups.joined())) : nil
    let uuid = WireUUID(text)
    try expect(uuid.flatMap { uuid in written { $0.uuid(uuid, .big) } }, expected, text)
    let short = plainBytes(inHex: bytes.dropFirst(bytes.starts(with: "0x".utf8) ? 2 : 0))
    let assigned = short.flatMap { [2, 4].contains($0.count) ? plainHex($0).padded(to: 8) : nil }
    try expect(
      WireUUID.bluetooth(text)?.description,
      assigned.map { $0 + "-0000-1000-8000-00805f9b34fb" } ?? uuid?.description, text)
    guard let uuid, let expected else { return }
    let upper = UUID(uuidString: text)?.uuidString
    try expect(uuid.description, upper?.lowercased(), text)
    try expect(writtenText { $0.jsonUUID(uuid, upperCase: true) }, upper.map { "\"\($0)\"" }, text)
    try expect(written { $0.uuid(uuid, .little) }, expected.reversed(), text)
    try expect(read(expected.reversed()) { try $0.uuid(.little) }?.value, uuid, text)
  },
  Check("address", words("00:11:22:aa:BB:cc")) { material in
    let groups = material.rest.split(separator: .ascii(":"), omittingEmptySubsequences: false)
    let bytes =
      groups.map(\.count) == [2, 2, 2, 2, 2, 2] ? plainBytes(inHex: Array(groups.joined())) : nil
    let address = DeviceAddress(material.text)
    try expect(address?.bits, bytes.flatMap { UInt64(plainHex($0), radix: 16) }, material.text)
    try expect(address?.description, bytes.map { _ in material.text.lowercased() }, material.text)
  },
]

/// By section 5.6 of RFC 3339, with no leap second, and with the C library's calendar.
private func checkReading(ofDate text: String) throws {
  let bytes = Array(text.uppercased().utf8)
  let shape = String(
    decoding: bytes.map { (0x30...0x39).contains($0) ? .ascii("9") : $0 }, as: UTF8.self)
  let places = shape.utf8.dropFirst(20).prefix { $0 == .ascii("9") }.count
  let start =
    "9999-99-99T99:99:99"
    + ((1...9).contains(places) && bytes[19] == .ascii(".")
      ? "." + String(repeating: "9", count: places) : "")
  guard ["Z", "+99:99", "-99:99"].contains(where: { shape == start + $0 }) else {
    return try expect(WireDate(text), nil, text)
  }
  func field(at offset: Int, _ count: Int = 2) -> Int32 {
    Int32(String(decoding: bytes.dropFirst(offset).prefix(count), as: UTF8.self)) ?? 0
  }
  func fields(_ time: tm) -> [Int32] {
    [time.tm_year, time.tm_mon, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec]
  }
  var time = tm()
  (time.tm_year, time.tm_mon, time.tm_mday) = (
    field(at: 0, 4) - 1900, field(at: 5) - 1, field(at: 8)
  )
  (time.tm_hour, time.tm_min, time.tm_sec) = (field(at: 11), field(at: 14), field(at: 17))
  let (given, hours, minutes) = (
    fields(time), field(at: start.count + 1), field(at: start.count + 4)
  )
  var seconds =
    timegm(&time) - Int(hours * 60 + minutes) * (bytes[start.count] == .ascii("-") ? -60 : 60)
  // `timegm` carries what is too large over into the next field.
  var isValid = fields(time) == given && hours < 24 && minutes < 60
  gmtime_r(&seconds, &time)
  isValid = isValid && (0...9999).contains(time.tm_year + 1900)
  let nanoseconds =
    start.count > 19 ? (places..<9).reduce(field(at: 20, places)) { value, _ in value * 10 } : 0
  try expect(
    WireDate(text).map { [Int($0.seconds), Int($0.nanoseconds)] },
    isValid ? [seconds, Int(nanoseconds)] : nil, text)
}

/// A value must survive being stored by an app.
package func checkCoding<Value: Codable & Equatable>(of value: Value) throws {
  let stored = try JSONEncoder().encode([value])
  try require(
    try JSONDecoder().decode([Value].self, from: stored) == [value], "\(value) is stored wrongly")
}
