import WirejigCore

/// The runtime's files, of which users get those that their code needs.
struct RuntimeFiles {
  private let texts = Dictionary(
    uniqueKeysWithValues: embeddedRuntime.map { ($0.name, "\($0.text)") })
  /// The header that declares each name.
  private var homes: [String: String] = [:]

  init() {
    // One that mentions a name that it does not declare includes the one that does, and so has more includes.
    let headers = texts.keys.filter { $0.hasSuffix(".h") }.map {
      ($0, closure(of: [$0], withSources: false).count)
    }
    for (header, _) in headers.sorted(by: { ($0.1, $0.0) < ($1.1, $1.0) }) {
      for name in Self.names(in: texts[header] ?? "") where homes[name] == nil {
        homes[name] = header
      }
    }
  }

  private static func names(in text: String) -> Set<String> {
    var names: Set<String> = []
    for (name, _) in text.mentions where name.hasPrefix("wj_") || name.hasPrefix("WJ_") {
      names.insert(name)
    }
    return names
  }

  /// The headers that declare what some generated code uses.
  func headers(for text: String) -> [String] {
    Set(Self.names(in: text).compactMap { homes[$0] }).subtracting(["wirejig.h"]).sorted()
  }

  /// These, and all that they need.
  func files(_ names: [String]) -> [(name: String, text: String)] {
    closure(of: names + ["wirejig.h"], withSources: true).sorted().map { ($0, texts[$0] ?? "") }
  }

  private func closure(of names: [String], withSources: Bool) -> Set<String> {
    var (found, waiting) = (Set<String>(), names)
    while let name = waiting.popLast() {
      guard let text = texts[name], found.insert(name).inserted else { continue }
      let includes = text.utf8.split(separator: .ascii("\n")).filter {
        $0.starts(with: "#include \"".utf8)
      }
      waiting += includes.map { String(decoding: $0.dropFirst(10).dropLast(), as: UTF8.self) }
      if withSources { waiting.append(name.dropLast() + "c") }
    }
    return found
  }
}
