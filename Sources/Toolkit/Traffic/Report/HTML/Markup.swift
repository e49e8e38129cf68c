/// HTML whose interpolations are escaped unless they are markup themselves, so text stays text.
struct Markup: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var html = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: StaticString) { html += literal.description }
    mutating func appendInterpolation(_ text: String) { html += text.inMarkup }
    mutating func appendInterpolation(_ parts: [Markup]) { for part in parts { html += part.html } }
    mutating func appendInterpolation(_ part: Markup?) { html += part?.html ?? "" }
    mutating func appendInterpolation(_ number: Int) { html += String(number) }

    /// `12,345`.
    mutating func appendInterpolation(count: Int) { html += count.grouped }
  }

  private let html: String

  init(stringLiteral literal: StaticString) { html = literal.description }
  init(stringInterpolation: StringInterpolation) { html = stringInterpolation.html }

  func write(to output: Output) { output.write(verbatim: (html + "\n").utf8) }
}

extension Int {
  /// `12,345`.
  var grouped: String {
    self < 1000
      ? String(self) : "\((self / 1000).grouped),\(String(1000 + self % 1000).dropFirst())"
  }
}
