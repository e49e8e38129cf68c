import WirejigCore

/// A topic filter or a path without alternatives, as the levels between its slashes.
package struct ChannelForm: Equatable, Sendable {
  package enum Part: Equatable, Sendable {
    case byte(UInt8)
    /// `{name}`, or with no name `+`.
    case wildcard(name: String)
  }

  package struct Level: Equatable, Sendable {
    package static let any = Level([.wildcard(name: "")])

    package let parts: [Part]
    /// Nil if it has a wildcard.
    package let literal: [UInt8]?

    init(_ parts: [Part]) {
      let bytes = parts.compactMap(\.byte)
      (self.parts, literal) = (parts, bytes.count == parts.count ? bytes : nil)
    }
  }

  package let text: String
  package let isTopic: Bool
  /// It starts with `...`.
  package private(set) var allowsPrefix = false
  package private(set) var levels: [Level] = []
  /// It ends in `#`.
  package private(set) var allowsSuffix = false

  init(topic utf8: [UInt8]) throws(ChannelPattern.Fault) {
    (text, isTopic) = (String(decoding: utf8, as: UTF8.self), true)
    levels = Self.levels(ofPattern: utf8)
    // A shared subscription gets the topics of the filter after its name.
    if levels.count > 1, levels[0].literal == Array("$share".utf8) {
      levels.removeFirst(2)
      guard !levels.isEmpty else { throw .init(message: "no filter follows the shared name") }
    }
    allowsSuffix = levels.last?.literal == [.ascii("#")]
    if allowsSuffix { levels.removeLast() }
    levels = levels.map { $0.literal == [.ascii("+")] ? .any : $0 }
    guard
      !levels.flatMap(\.parts).contains(where: { $0.byte == .ascii("+") || $0.byte == .ascii("#") })
    else { throw .init(message: "'+' is a whole level, and '#' the whole last one") }
    try takePrefix()
  }

  init(path utf8: [UInt8]) throws(ChannelPattern.Fault) {
    (text, isTopic) = (String(decoding: utf8, as: UTF8.self), false)
    guard text.hasPrefix("/") || text.hasPrefix(".../") else {
      throw .init(message: "a path starts with '/' or '.../'")
    }
    levels = Self.levels(ofPattern: Self.unescaped(utf8[...]))
    try takePrefix()
    if !allowsPrefix { levels.removeFirst() }
  }

  private mutating func takePrefix() throws(ChannelPattern.Fault) {
    let dots = Level("...".utf8.map(Part.byte))
    allowsPrefix = levels.first == dots
    if allowsPrefix { levels.removeFirst() }
    guard !levels.contains(dots) else { throw .init(message: "'...' may stand only at the start") }
  }

  /// Of two that match, the one with the greater list wins.
  var specificity: [Int] {
    func bytes(_ levels: [Level]) -> Int { levels.flatMap(\.parts).count { $0.byte != nil } }
    let start = allowsPrefix ? 0 : 1
    guard isTopic else { return [bytes(levels) + levels.count, start] }
    let open = levels.filter { $0.literal == nil }
    return [levels.count - open.count, bytes(open), allowsSuffix ? 0 : 1, start, levels.count]
  }

  package func matches(_ found: [[UInt8]]) -> Bool { start(in: found) != nil }

  /// What stands for each `{name}`. Nil unless it matches.
  package func segments(in found: [[UInt8]]) -> [String: String]? {
    guard let start = start(in: found) else { return nil }
    var segments: [String: String] = [:]
    for (level, text) in zip(levels, found[start...]) {
      var rest = text[...]
      for (index, part) in level.parts.enumerated() {
        let tail = Level(Array(level.parts[(index + 1)...]))
        var length = 1
        if case .wildcard(let name) = part {
          // Among several in one level, each takes as little as it can.
          length =
            tail.literal.map { rest.count - $0.count } ?? (1..<max(1, min(rest.count, 256))).first {
              matches(tail, Array(rest.dropFirst($0)))
            } ?? 0
          segments[name] = String(decoding: rest.prefix(max(0, length)), as: UTF8.self)
        }
        rest = rest.dropFirst(max(0, length))
      }
    }
    return segments
  }

  private func start(in found: [[UInt8]]) -> Int? {
    let spare = found.count - levels.count
    guard spare >= 0, allowsPrefix || allowsSuffix || spare == 0, !found.isEmpty else { return nil }
    // Topics that open with `$` belong to the broker, and MQTT's wildcards do not reach them.
    if isTopic, !allowsPrefix, found[0].first == .ascii("$"), levels.first?.parts.first?.byte == nil
    {
      return nil
    }
    let starts = allowsPrefix ? (allowsSuffix ? 0 : spare)...spare : 0...0
    return starts.first { start in zip(levels, found[start...]).allSatisfy { matches($0, $1) } }
  }

  /// Follows every way to match at once, so that no text makes it backtrack.
  package func matches(_ level: Level, _ text: [UInt8]) -> Bool {
    if let literal = level.literal { return literal == text }
    let parts = level.parts
    if parts.count == 1 { return isTopic || !text.isEmpty }
    var reached = [true] + parts.map { _ in false }
    for byte in text {
      for index in parts.indices.reversed() {
        reached[index + 1] =
          parts[index].byte.map { reached[index] && $0 == byte }
          ?? (reached[index] || reached[index + 1])
      }
      reached[0] = false
    }
    return reached[parts.count]
  }

  package static func levels(ofTopic utf8: some Collection<UInt8>) -> [[UInt8]] {
    guard !utf8.isEmpty else { return [] }
    return Array(utf8).split(separator: .ascii("/"), omittingEmptySubsequences: false).map(
      Array.init)
  }

  package static func levels(ofPath path: String) -> [[UInt8]] {
    guard path.utf8.first == .ascii("/") else { return [] }
    return Array(levels(ofTopic: unescaped(Array(path.utf8)[...])).dropFirst())
  }

  private static func levels(ofPattern utf8: [UInt8]) -> [Level] {
    var (levels, rest) = ([[Part]()], utf8[...])
    while let byte = rest.popFirst() {
      if byte == .ascii("/") {
        levels.append([])
      } else if byte == .ascii("{"), let close = rest.firstIndex(of: .ascii("}")) {
        let name = String(decoding: rest[..<close], as: UTF8.self)
        levels[levels.count - 1].append(.wildcard(name: name))
        rest = rest[close...].dropFirst()
      } else {
        levels[levels.count - 1].append(.byte(byte))
      }
    }
    return levels.map(Level.init)
  }

  /// Undoes percent-encoding. In a path, that of a slash stays, as it must not end a level.
  static func unescaped(_ text: ArraySlice<UInt8>, keepsSlashes: Bool = true) -> [UInt8] {
    var (bytes, rest) = ([UInt8](), text)
    while let byte = rest.popFirst() {
      let digits = byte == .ascii("%") ? rest.prefix(2).compactMap(Hex.value(ofDigit:)) : []
      if digits.count == 2 && !(keepsSlashes && digits == [2, 15]) {
        bytes.append(digits[0] << 4 | digits[1])
        rest.removeFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return bytes
  }
}

extension ChannelForm.Part {
  package var byte: UInt8? { if case .byte(let byte) = self { byte } else { nil } }
}
