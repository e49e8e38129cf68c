import WirejigCompiler
import WirejigCore

extension MarkdownGenerator {
  /// The versions, peers, messages and channels.
  var overview: [String] {
    let versions = schema.versions.map(Markdown.text)
    let facts = [
      versions.count == 1
        ? "Version: \(versions[0])."
        : "Versions, oldest first: \(versions.joined(separator: ", ")).",
      versions.count == 1
        ? "" : schema.defaultVersion.map { "The default is \(versions[$0])." } ?? "",
      schema.peers.isEmpty
        ? "" : "Peers: \(schema.peers.map(Markdown.text).joined(separator: ", ")).",
      "\(outline.link(to: .encodings)) explains the notation.",
    ]
    let messages = schema.types.filter(\.isMessage).map { type in
      [
        outline.link(to: type),
        [.json: "JSON", .cbor: "CBOR"][type.format] ?? (type.format ?? .binary).rawValue,
        type.senders.map(Markdown.text).joined(separator: ", "),
        versions.count == 1 ? "" : schema.words(for: type.versions),
        Markdown.paragraphs(type.notes.documentation).first ?? "",
      ]
    }
    let table = Markdown.table(["Message", "Format", "Sent by", "Versions", "Purpose"], messages)
    let constants = schema.constants.map {
      [
        Markdown.code($0.name), Markdown.code($0.text),
        Markdown.paragraphs($0.documentation).first ?? "",
      ]
    }
    return [facts.paragraph, table] + schema.bindingGroups.flatMap(channels) + [notation.paragraph]
      + [Markdown.table(["Constant", "Is", "Purpose"], constants)]
  }

  private func channels(_ conditions: [RequestCondition], _ bindings: [Binding]) -> [String] {
    let rows = bindings.map { binding in
      let version = binding.version.map { " in \(binding.type.schema.words(for: [$0]))" } ?? ""
      let own = binding.channel.route?.conditions ?? []
      return [
        binding.channel.words + (binding.isStream ? ", as a byte stream" : ""),
        own.isEmpty ? "" : Markdown.code("\(RequestCondition.all(own))"),
        binding.operation.words, outline.link(to: binding.type) + version,
      ]
    }
    let shared = conditions.map { Markdown.code($0.description) }.joined(separator: " and ")
    return [
      conditions.isEmpty ? "" : "These hold only for a request that meets \(shared):",
      Markdown.table(["Channel", "Only if", "Carries in", "Message"], rows),
    ]
  }

  private var notation: [String] {
    let channels = schema.bindings.map(\.channel)
    let forms = channels.flatMap(\.forms)
    let hasFilter = forms.contains { $0.isTopic && $0.text.contains { "+#".contains($0) } }
    let hasNames = forms.filter { $0.allowsPrefix || $0.text.contains("{") }
    let places = ["path", "topic"].filter { place in
      hasNames.contains { $0.isTopic == (place == "topic") }
    }
    return [
      hasFilter ? "In a topic, `+` stands for one level and `#` for all further ones." : "",
      places.isEmpty
        ? ""
        : "In a \(Wording.list(places)), `{name}` stands for any text without a slash, and a leading `...` for any prefix.",
      channels.contains { $0.forms.count > 1 } ? "`{a|b}` stands for either text." : "",
      channels.contains { $0.route?.condition.tests.isEmpty == false }
        ? "A condition looks at the request, also for its answer; `body` is a key of its JSON."
        : "",
    ]
  }
}

extension Binding.Channel {
  fileprivate var words: String {
    switch self {
    case .gatt(let uuid): "GATT characteristic \(uuid.words)"
    case .manufacturerData(let company):
      "Advertised manufacturer data, after the company ID \(WideInteger(company).hex(bits: 16))"
    case .serviceData(let uuid): "Advertised service data, after the UUID \(uuid.words)"
    case .tcp(let port), .udp(let port): "\(kind.uppercased()) port \(port)"
    case .mqtt(let filter): "MQTT topic \(Markdown.code(filter.description))"
    case .http(let route):
      "HTTP \(Markdown.code("\(route.method) \(route.path)"))"
        + (route.mediaType.map { " with Content-Type \(Markdown.code($0))" } ?? "")
    }
  }
}

extension Binding.Operation {
  fileprivate var words: String {
    switch self {
    case .read: "a read's answer"
    case .write: "a write"
    case .notify: "a notification"
    case .indicate: "an indication"
    case .data: "the data"
    case .publish: "the payload"
    case .request: "the request's body"
    case .response: "the body of a 2xx answer"
    case .error: "the body of an answer from 400 up"
    case .client: "what is sent to the port"
    case .server: "what is sent from the port"
    }
  }
}

extension WireUUID {
  /// One that Bluetooth assigns goes by its 16 bits.
  fileprivate var words: String {
    let short = String(description.prefix(8).suffix(4)).uppercased()
    return Markdown.code(
      WireUUID.bluetooth(short) == self ? "0x\(short)" : description.uppercased())
  }
}
