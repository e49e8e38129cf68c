import WirejigCompiler
import WirejigCore

extension MarkdownGenerator {
  var conversations: [String] {
    var groups: [(blocks: [String], rules: ConversationRules, versions: [Int])] = []
    for rules in schema.conversations {
      let blocks = rules.blocks
      if let index = groups.firstIndex(where: { $0.rules.name == rules.name && $0.blocks == blocks }
      ) {
        groups[index].versions.append(rules.version)
      } else {
        groups.append((blocks, rules, [rules.version]))
      }
    }
    return groups.flatMap { blocks, rules, versions in
      let limit =
        versions.count == schema.versions.count ? "" : " in \(schema.words(for: versions))"
      return [
        "**\(Markdown.text(rules.name))**\(limit)"
          + (rules.key.map { ", for each \(Markdown.code($0))" } ?? "")
      ] + blocks
    }
  }
}

extension ConversationRules {
  fileprivate var blocks: [String] {
    let rows =
      replies.map {
        row(
          $0.wording,
          clauses: $0.matches.map { "pairs by \(Markdown.code($0.request.names[1]))" }
            + $0.requirements.map(\.phrase))
      }
      + paces.map { row($0.wording, in: $0.state) }
      + counters.map {
        row(
          $0.wording, in: $0.state,
          clauses: ["after \($0.range.upperBound) comes \($0.range.lowerBound)"])
      }
      + transitions.map {
        row(
          $0.wording, in: $0.source,
          clauses: $0.requirements.map(\.phrase)
            + $0.memories.map { "remembers \(Markdown.code($0.name))" })
      }
    return Markdown.paragraphs(documentation)
      + [sequenceDiagram, stateDiagram].filter { $0.count > 1 }.map {
        Markdown.block($0.joined(separator: "\n  "), language: "mermaid")
      } + [
        Markdown.table(["In the state", "Rule", "Notes"], rows),
        Markdown.list(
          states.filter { !$0.documentation.isEmpty }.map {
            "\(Markdown.code($0.name)): \(Markdown.prose($0.documentation))"
          }),
      ]
  }

  private func row(_ wording: RuleWording, in state: Int? = nil, clauses: [String] = []) -> [String]
  {
    let details = clauses.isEmpty ? "" : "It \(Wording.list(clauses, "and"))."
    return [
      state.map { Markdown.code(states[$0].name) } ?? "", Markdown.code(wording.source),
      [Markdown.prose(wording.documentation), details, wording.isConvention ? "*Convention.*" : ""]
        .paragraph,
    ]
  }

  private var sequenceDiagram: [String] {
    var (peers, lines) = ([String](), [String]())
    func peer(_ name: String) -> String {
      if !peers.contains(name) { peers.append(name) }
      return "p\(peers.firstIndex(of: name) ?? 0)"
    }
    func ends(_ pattern: MessagePattern, answeredBy reply: MessagePattern? = nil) -> (
      String, String
    ) {
      let type = pattern.choices[0].type.type
      let sender = pattern.peers.first ?? pattern.choices[0].senders.first ?? "sender"
      let named =
        (reply?.choices[0].senders ?? []) + type.receivers
        + (type.schema.peers.count == 2 ? type.schema.peers : [])
      return (peer(sender), peer(named.first { $0 != sender } ?? "receiver"))
    }
    for rule in replies {
      let (asker, answerer) = ends(rule.request, answeredBy: rule.reply)
      lines.append("\(asker)->>\(answerer): \(mermaid(rule.request.name))")
      lines.append(
        "\(answerer)-->>\(asker): \(mermaid(rule.reply.name + (rule.limit.map { ", within \($0.text)" } ?? "")))"
      )
    }
    for rule in paces {
      let (sender, receiver) = ends(rule.subject)
      let condition = rule.state.map { ", while \(states[$0].name)" } ?? ""
      lines += [
        "loop \(mermaid("at \(rule.isAtLeast ? "least" : "most") every \(rule.interval.text)\(condition)"))",
        "  \(sender)->>\(receiver): \(mermaid(rule.subject.name))", "end",
      ]
    }
    return ["sequenceDiagram"] + peers.enumerated().map { "participant p\($0) as \(mermaid($1))" }
      + lines
  }

  private var stateDiagram: [String] {
    guard !states.isEmpty else { return [] }
    let arrows = transitions.filter { !$0.onlyWatches }.flatMap { transition in
      states.indices.filter { transition.sources >> $0 & 1 == 1 }.map {
        "s\($0) --> s\(transition.target ?? $0): \(mermaid(transition.subject.name))"
      }
    }
    return ["stateDiagram-v2"]
      + states.enumerated().map { "state \"\(mermaid($1.name))\" as s\($0)" } + ["[*] --> s0"]
      + arrows
  }

  /// A label in which nothing is syntax.
  private func mermaid(_ text: String) -> String {
    text.unicodeScalars.map {
      $0.isASCII
        && (UInt8($0.value).isLetter || UInt8($0.value).isDigit
          || " ,.".unicodeScalars.contains($0))
        ? String($0) : "#\($0.value);"
    }.joined()
  }
}

extension Requirement {
  fileprivate var phrase: String {
    "requires \(Markdown.code(wording.source))"
      + (wording.documentation.isEmpty ? "" : " (\(Markdown.prose(wording.documentation)))")
  }
}
