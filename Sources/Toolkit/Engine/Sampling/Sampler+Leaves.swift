import WirejigCompiler
import WirejigCore

extension Sampler {
  /// - Parameter hints: Values that the struct's conditions and sizes make worth trying.
  mutating func value(of scalar: Scalar, at place: String, hints: [JSONValue] = []) -> JSONValue {
    switch scalar {
    case .bool: return chooser.deal([true, false], at: place)
    case .integer(let integer):
      let hinted = hints.filter { (try? integer.raw(for: $0)) != nil }
      let usual = raws(in: integer.allowed) + (integer.missing.map { [$0] } ?? [])
      return chooser.deal(usual.map(integer.value) + hinted, at: place)
    case .enumeration(let reference, let integer):
      let cases = reference.layout.enumeration?.cases ?? []
      var options = cases.filter { integer.allowed.contains($0.raw) }.map {
        JSONValue.string($0.name)
      }
      let others = integer.allowed.subtracting(IntegerSet(cases.map { $0.raw...$0.raw }))
      if reference.layout.enumeration?.isOpen == true, let raw = raws(in: others).last {
        options.append(JSONValue(case: Shape.unknownKey, raw.json))
      }
      return options.isEmpty ? .null : chooser.deal(options, at: place)
    }
  }

  /// The ends of each range, zero, and last one from anywhere.
  private mutating func raws(in set: IntegerSet) -> [WideInteger] {
    guard let range = set.ranges.randomElement(using: &chooser) else { return [] }
    let step = UInt64.random(
      in: 0...range.upperBound.bitPattern &- range.lowerBound.bitPattern, using: &chooser)
    let bits = range.lowerBound.bitPattern &+ step
    let anywhere =
      range.lowerBound.isNegative ? WideInteger(Int64(bitPattern: bits)) : WideInteger(bits)
    let ends = Set(
      set.ranges.flatMap { [$0.lowerBound, $0.upperBound] } + (set.contains(0) ? [0] : []))
    return ends.sorted() + [anywhere]
  }

  mutating func value(of float: FloatType, at place: String, allowsSpecials: Bool) -> JSONValue {
    let largest =
      float.bits == 32 ? Double(Float.greatestFiniteMagnitude) : .greatestFiniteMagnitude
    var options = (0..<7).map { _ in Double(chooser.number(in: -1_000_000...1_000_000)) / 100 }
    options += [Double(chooser.number(in: 0...100)), 0, -0.5, 1e-7, largest]
    for range in (float.allowed ?? []).map({ $0.clamped(to: -largest...largest) }) {
      let share = Double(chooser.number(in: 0...100)) / 100
      options += [
        range.lowerBound, range.upperBound,
        range.lowerBound * (1 - share) + range.upperBound * share,
      ]
    }
    if allowsSpecials { options += [.nan, .infinity, -.infinity] }
    options = options.filter(float.allows)
    return JSONValue(
      float: options.isEmpty ? 0 : chooser.deal(options, at: place), bits: float.bits)
  }

  mutating func medicalFloat(bits: Int, at place: String) -> JSONValue {
    let middle = UInt32(1) << (bits * 3 / 4 - 1)
    let usual = (0..<3).map { _ in
      UInt32(chooser.number(in: 0...2000)) | UInt32.max << (bits * 3 / 4)
    }
    let pattern = chooser.deal(
      Array(middle - 3...middle + 3) + usual + [UInt32(truncatingIfNeeded: chooser.next())],
      at: place)
    return JSONValue(
      bits == 16
        ? MedicalFloat(bits: UInt16(truncatingIfNeeded: pattern)) : MedicalFloat(bits: pattern))
  }

  mutating func date(at place: String) -> JSONValue {
    let recent = WireDate(
      seconds: Int64(chooser.number(in: 0...2_000_000_000)),
      nanoseconds: Int32(chooser.number(in: 0...999)) * 1_000_000)
    let ends = ["0000-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999999999Z"]
    return .string(
      chooser.deal(ends + Array(repeating: recent?.description ?? ends[0], count: 4), at: place))
  }

  mutating func text(_ type: TextType, at place: String, size: Int? = nil) throws -> String {
    let count = try size ?? length(in: type.length, at: place, usual: 12)
    if let pattern = type.pattern { return text(matching: pattern, about: count) }
    var text = ""
    while case let room = count - text.utf8.count, room > 0 {
      let unusual = ["é", "€", "🌱", "\"", "\\", " ", "/", "\n"][chooser.number(in: 0...7)]
      let isPlain = isModest || chooser.number(in: 0...9) > 0 || unusual.utf8.count > room
      text += isPlain ? String(Unicode.Scalar(UInt8(chooser.number(in: 0x61...0x7A)))) : unusual
    }
    return text
  }

  /// Wanders through the pattern's table for about `count` characters, then heads for an end.
  private mutating func text(matching pattern: TextPattern, about count: Int) -> String {
    let states = pattern.rows.count / pattern.rowLength
    func target(_ state: Int, _ symbol: Int) -> Int {
      Int(pattern.rows[state * pattern.rowLength + 1 + Int(pattern.columns[symbol])])
    }
    var distance = (0..<states).map { pattern.rows[$0 * pattern.rowLength] == 1 ? 0 : states }
    var hasChanged = true
    while hasChanged {
      hasChanged = false
      for state in (0..<states).reversed() {
        let row = pattern.rows[(state * pattern.rowLength + 1)...].prefix(pattern.rowLength - 1)
        guard let nearest = row.map({ distance[Int($0)] + 1 }).min(), nearest < distance[state]
        else { continue }
        (distance[state], hasChanged) = (nearest, true)
      }
    }
    var (text, state) = ("", 0)
    while true {
      let reach =
        text.utf8.count < count ? max(count - text.utf8.count, distance[state]) : distance[state]
      let symbols = (0...128).filter { distance[target(state, $0)] < min(reach, states) }
      let readable = symbols.filter { $0 > 0x20 && $0 != 0x7F }
      guard let symbol = (readable.isEmpty ? symbols : readable).randomElement(using: &chooser)
      else {
        return text
      }
      text += symbol == 128 ? "é" : String(Unicode.Scalar(UInt8(symbol)))
      state = target(state, symbol)
    }
  }

  mutating func anything(at place: String) throws -> JSONValue {
    guard !isModest else { return 0 }
    return chooser.deal(
      [
        .null, true, -7, 0.25, .string(try text(TextType(), at: place)), [1, "two"],
        .object(object(at: place)),
      ], at: place)
  }

  mutating func object(at place: String) -> JSONObject {
    isModest
      ? [:]
      : chooser.deal(
        [[:], ["note": "sample"], ["step": 3, "more": ["list": [false, .null]]]], at: place)
  }
}
