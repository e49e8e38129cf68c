/// What may stand in one place of a command line, as far as its name in the usage tells.
struct Offer {
  /// Names from the built-in specs.
  enum Names: String, CaseIterable {
    case protocols, versions, types, peers
    /// Types, after a channel and `=`.
    case bindings
  }

  enum Paths: String { case none, files, folders }

  var words: [String] = []
  var names: Names?
  var paths = Paths.none
}

extension Flag {
  var offer: Offer {
    guard choices.isEmpty else { return Offer(words: choices) }
    switch value ?? "" {
    case "FILE", "PATH": return Offer(paths: .files)
    case "DIR": return Offer(paths: .folders)
    case "PEER": return Offer(names: .peers)
    case let name where name.hasPrefix("Protocol"): return Offer(names: .versions)
    case let name where name.hasPrefix("P.Type"): return Offer(names: .types)
    case let name where name.hasSuffix("=P.Type"): return Offer(names: .bindings)
    default: return Offer()
    }
  }
}

extension Usage {
  /// The words of which the first operand must be one, as in `pack|unpack`.
  var subcommands: [String] {
    let first = operands.prefix { $0 != " " }
    guard first.first?.isLowercase == true else { return [] }
    return first.split(separator: "|").map(String.init)
  }

  /// For the operands after any subcommand.
  var offer: Offer {
    let words = Set(operands.split { !$0.isLetter }.map(String.init))
    let namesProtocol = !words.isDisjoint(with: ["SPEC", "Protocol"])
    let namesFile =
      operands.hasSuffix("...") || !words.isDisjoint(with: ["SPEC", "FILE", "BYTES", "VALUE"])
    return Offer(
      names: words.contains("OLD") ? .versions : namesProtocol ? .protocols : nil,
      paths: namesFile ? .files : .none)
  }
}
