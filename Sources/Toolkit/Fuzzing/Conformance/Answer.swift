import WirejigCore

/// What an adapter made of one question.
package enum Answer {
  case ok(bytes: [UInt8]?, value: JSONValue?)
  case error(code: String?)
  /// Why it is no answer.
  case garbled(String)
  /// How it ended, and what it said on standard error.
  case crash(String, errors: String)
  case hang

  package init(line: ArraySlice<UInt8>) {
    let words = line.dropLast(line.last == .ascii("\r") ? 1 : 0).split(
      separator: .ascii(" "), maxSplits: 2)
    func garbled(_ cause: String) -> Self {
      .garbled("\(Wording.quote(String(decoding: line.prefix(200), as: UTF8.self))) \(cause)")
    }
    if words.first?.elementsEqual("error".utf8) == true {
      self = .error(code: words.dropFirst().first.map { String(decoding: $0, as: UTF8.self) })
      return
    }
    guard words.first?.elementsEqual("ok".utf8) == true else {
      self = garbled("starts with neither 'ok' nor 'error'")
      return
    }
    let hex = words.count > 1 ? String(decoding: words[1], as: UTF8.self) : "?"
    let (bytes, text) = (
      hex == "-" ? [] : hex == "?" ? nil : Hex.bytes(hex),
      words.dropFirst(2).first { !$0.allSatisfy(\.isJSONSpace) }
    )
    do {
      self =
        bytes == nil && hex != "?"
        ? garbled("has no hex after 'ok'")
        : .ok(bytes: bytes, value: try text.map { try JSONValue(decoding: $0) })
    } catch {
      self = garbled("has a value that is not JSON")
    }
  }

  /// After it, later answers cannot be trusted to belong to their questions.
  var derails: Bool {
    switch self {
    case .ok, .error: false
    case .garbled, .crash, .hang: true
    }
  }
}
