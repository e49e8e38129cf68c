import WirejigCore

/// The topic filter or the path of a binding.
package struct ChannelPattern: Equatable, Sendable, CustomStringConvertible {
  package struct Fault: Error {
    package let message: String
  }

  private static let mostForms = 256

  /// As it was written.
  package let description: String
  /// One for each way to choose among its `{a|b}`.
  package let forms: [ChannelForm]

  package init(topic text: String) throws(Fault) {
    guard !text.isEmpty, !text.utf8.contains(0) else {
      throw Fault(message: "no topic is empty or holds U+0000")
    }
    try self.init(text, isTopic: true)
  }

  package init(path text: String) throws(Fault) {
    guard !text.utf8.contains(.ascii("#")) else {
      throw Fault(message: "a client does not send what follows '#'")
    }
    try self.init(text, isTopic: false)
  }

  private init(_ text: String, isTopic: Bool) throws(Fault) {
    description = text
    var forms: [ChannelForm] = []
    for choice in try Self.choices(in: text) {
      forms.append(try isTopic ? ChannelForm(topic: choice) : ChannelForm(path: choice))
    }
    self.forms = forms
  }

  package func matches(topic utf8: some Collection<UInt8>) -> Bool {
    let levels = ChannelForm.levels(ofTopic: utf8)
    return forms.contains { $0.matches(levels) }
  }

  private static func choices(in text: String) throws(Fault) -> [[UInt8]] {
    var (choices, rest) = ([[UInt8]()], Array(text.utf8)[...])
    while !rest.isEmpty {
      var options = [rest.prefix { $0 != .ascii("{") }]
      var length = options[0].count
      if length == 0 {
        let inner = rest.dropFirst().prefix { $0 != .ascii("}") }
        length = inner.count + 2
        guard length <= rest.count, !inner.contains(.ascii("{")) else {
          throw Fault(message: "a '{' is not closed")
        }
        options = inner.split(separator: .ascii("|"), omittingEmptySubsequences: false)
        if options.count == 1 { options = [rest.prefix(length)] }
      }
      guard choices.count * options.count <= mostForms else {
        throw Fault(message: "its alternatives combine in more than \(mostForms) ways")
      }
      choices = choices.flatMap { start in options.map { start + $0 } }
      rest = rest.dropFirst(length)
    }
    return choices
  }
}
