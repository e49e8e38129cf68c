import WirejigCore

/// Manufacturer or service data, which scanners print apart from the rest of an advertisement.
struct AdvertisedPart {
  let isService: Bool
  /// The AD type and the company or service, once the log has named it.
  private(set) var head: [UInt8]?

  /// What a label speaks of, where the labels just before it spoke of `earlier`.
  init?(_ label: Label, after earlier: Self?) {
    let words = label.words
    let mention = words.indices.last { index in
      let next = words.dropFirst(index + 1).first
      return ["manufacturer", "service"].contains(words[index])
        && (next == "data" || next == "specific")
        || index == 0 && words[index] == "company"
    }
    let own = words.dropFirst(mention ?? 0)
    guard let isService = mention.map({ words[$0] == "service" }) ?? earlier?.isService,
      mention != nil || label.wording.count <= 2 || ["data", "uuid"].contains(label.wording.last)
        || label.uuid != nil && label.text.has("}") == false
    else { return nil }
    (self.isService, head) = (isService, earlier?.isService == isService ? earlier?.head : nil)
    let marked = own.first { $0.hasPrefix("0x") }
    if isService {
      guard let uuid = label.uuid ?? marked.flatMap(WireUUID.init(logged:)) else { return }
      let bytes = [uuid.low, uuid.high].flatMap { half in
        (0..<8).map { UInt8(truncatingIfNeeded: half >> (8 * $0)) }
      }
      let isShort = uuid == WireUUID(assignedNumber: UInt32(uuid.high >> 32 & 0xFFFF))
      head = isShort ? [0x16] + bytes[12..<14] : [0x21] + bytes
    } else if let company = marked.flatMap({ UInt16($0.dropFirst(2), radix: 16) })
      ?? (label.statedCount == nil ? own.last.flatMap { UInt16($0) } : nil)
    {
      head = [0xFF, UInt8(company & 0xFF), UInt8(company >> 8)]
    }
  }
}
