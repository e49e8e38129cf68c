/// A shell that can complete the program's command line.
protocol Shell: Sendable {
  static var name: String { get }

  static func script(for commands: [Usage], _ vocabulary: Vocabulary) -> String
}

extension String {
  /// With a backslash before each of these characters.
  func escaping(_ special: String) -> String {
    map { special.contains($0) ? "\\\($0)" : "\($0)" }.joined()
  }

  /// As one word of bash or zsh.
  var singleQuoted: String { "'" + map { $0 == "'" ? #"'\''"# : "\($0)" }.joined() + "'" }
}
