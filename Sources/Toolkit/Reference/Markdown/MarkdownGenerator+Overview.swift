import WirejigCore
import WirejigSpec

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
        outline.link(to: type), type.format == .json ? "JSON" : (type.format ?? .binary).rawValue,
        type.senders.map(Markdown.text).joined(separator: ", "),
        versions.count == 1 ? "" : schema.words(for: type.versions),
        Markdown.paragraphs(type.notes.documentation).first ?? "",
      ]
    }
    let bindings = schema.bindings.map { binding in
      let version = binding.version.map { " in \(binding.type.schema.words(for: [$0]))" } ?? ""
      return [
        binding.channel.words, binding.operation.words, outline.link(to: binding.type) + version,
      ]
    }
    return [
      facts.paragraph,
      Markdown.table(["Message", "Format", "Sent by", "Versions", "Purpose"], messages),
      Markdown.table(["Channel", "Carries in", "Message"], bindings), wildcards.paragraph,
    ]
  }

  private var wildcards: [String] {
    let channels = schema.bindings.map(\.channel)
    let hasFilter = channels.contains {
      if case .mqtt(let filter) = $0 { filter.contains { "+#".contains($0) } } else { false }
    }
    let hasPattern = channels.contains {
      if case .http(_, let path, _) = $0 {
        path.contains("{") || path.hasPrefix("...")
      } else {
        false
      }
    }
    return [
      hasFilter ? "In a topic, `+` stands for one level and `#` for all further ones." : "",
      hasPattern
        ? "In a path, `{name}` stands for any text without a slash, and a leading `...` for any prefix."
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
    case .mqtt(let filter): "MQTT topic \(Markdown.code(filter))"
    case .http(let method, let path, let mediaType):
      "HTTP \(Markdown.code("\(method) \(path)"))"
        + (mediaType.map { " with Content-Type \(Markdown.code($0))" } ?? "")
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
    }
  }
}

extension WireUUID {
  /// One that Bluetooth assigns goes by its 16 bits.
  fileprivate var words: String {
    let short = String(description.prefix(8).suffix(4)).uppercased()
    return Markdown.code(
      WireUUID(bluetooth: short) == self ? "0x\(short)" : description.uppercased())
  }
}
