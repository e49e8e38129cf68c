import WirejigCompiler
import WirejigEngine

/// What the conversations in the specs want of one type.
struct Interest {
  private(set) var conversations: [ConversationRules] = []
  /// A bit for each case of a JSON union that cannot matter while no conversation is under way.
  private(set) var idleCases: UInt64 = 0
  /// The topics and paths whose segments they read.
  private(set) var forms: [ChannelForm] = []

  init() {}

  init(in type: TypeReference, _ catalog: Catalog) {
    let (home, library) = (type.type.schema, catalog.library)
    let importers = library.names.filter { library.bindingHeads(ofUnread: $0) == nil }.compactMap(
      library.schema(named:)
    )
    .filter { $0.imports.contains { $0 === home } }
    let all =
      home.conversations.filter { $0.version == type.version }
      + importers.flatMap { schema in
        schema.conversations.filter {
          $0.version == catalog.assumedVersions[schema.name] ?? schema.defaultVersion
            ?? schema.newestVersion
        }
      }
    func choices(_ rules: ConversationRules) -> [MessagePattern.Choice] {
      rules.patterns.flatMap(\.choices).filter { $0.type == type }
    }
    conversations = all.filter { !choices($0).isEmpty }
    if conversations.flatMap(choices).flatMap(\.fields).contains(where: { $0.steps == nil }) {
      forms = home.bindings.filter { $0.type === type.type }.flatMap(\.channel.forms)
    }
    guard case .jsonUnion(let union) = type.layout.body else { return }
    for (index, item) in union.cases.prefix(64).enumerated()
    where !conversations.contains(where: { $0.canBeOpened(by: type, case: item.name) }) {
      idleCases |= 1 << index
    }
  }

  func segments(of channel: Channel?) -> [String: String] {
    guard !forms.isEmpty else { return [:] }
    let (levels, isTopic): ([[UInt8]], Bool) =
      switch channel {
      case .topic(let utf8): (ChannelForm.levels(ofTopic: utf8), true)
      case .http(let context): (ChannelForm.levels(ofPath: context.path ?? ""), false)
      default: ([], false)
      }
    return forms.lazy.filter { $0.isTopic == isTopic }.compactMap { $0.segments(in: levels) }.first
      ?? [:]
  }
}
