import WirejigCore

extension MQTT {
  /// Collects the points of a valid packet on which the standard leaves receivers a choice.
  struct Review {
    private let packet: UnsafeRawBufferPointer
    private let type: PacketType
    private let version: Version
    private let sender: Sender?
    private let bodyLength: Int
    let bodyStart: Int
    private(set) var warnings: [DecodeError] = []

    init(of packet: UnsafeRawBufferPointer, type: PacketType, version: Version, sender: Sender?) {
      self.packet = packet
      self.type = type
      self.version = version
      self.sender = sender
      var input = ByteReader(packet)
      try? input.skip(1)
      bodyLength = (try? input.variableInteger(version: version)) ?? 0
      bodyStart = input.offset
    }

    mutating func remainingLength() {
      guard bodyStart - 1 > VariableInteger(bodyLength).byteCount else { return }
      add(.broken(.minimalInteger, "remainingLength", found: "a padded one", at: 1, version))
    }

    mutating func connect(_ view: Connect.View) {
      if view.isBridge {
        let offset = bodyStart + 2 + version.protocolName.utf8.count
        add(
          Rule.protocolLevel.error(
            at: offset, path: "protocolLevel", expected: "\(version.level)",
            found: "it with the top bit set, as from a Mosquitto bridge", version: version))
      }
      properties(view.propertyBytes)
      text(view.clientID, "clientID")
      if let will = view.will {
        properties(will.propertyBytes, isWill: true)
        text(will.topic, "will.topic")
        payload(will.payload, described: will.properties, "will.payload")
      }
      if let userName = view.userName { text(userName, "userName") }
    }

    mutating func authentication(_ view: ConnectAck.View) {
      guard view.properties[.authenticationData] != nil,
        view.properties[.authenticationMethod] == nil
      else { return }
      add(.missingAuthenticationMethod(in: .connectAck, at: bodyStart + 2))
    }

    mutating func status(_ view: Status.View, at offset: Int) {
      let reason = view.reason
      if let sender, let only = reason.onlySender(in: type), sender != only {
        add(
          .wrongSender, at: offset, "reason", expected: "a reason that a \(sender.name) gives",
          found: reason.description, rule: type.reasonClause(in: version))
      }
      if type == .auth && view.properties.isEmpty {
        add(.missingAuthenticationMethod(in: .auth, at: bodyStart + bodyLength))
      }
      properties(view.propertyBytes)
    }

    mutating func properties(_ bytes: UnsafeRawBufferPointer, isWill: Bool = false) {
      let block = isWill ? .will : PropertyBlocks(type)
      var input = ByteReader(bytes)
      var present = PropertySet()
      var index = 0
      while !input.isAtEnd {
        let start = offset(of: bytes) + input.offset
        guard let property = try? Property.View(checked: &input) else { return }
        var path: String { "\(isWill ? "will." : "")properties[\(index)]" }
        let id = property.id
        if !present.insert(id) && id != .userProperty && id != Property.Key.subscriptionID.id {
          add(.repeated(id, in: block, at: start).within(path: path))
        }
        switch property.value {
        case .integer(let number) where number > 1 && id == Property.Key.payloadFormat.id:
          add(.outOfRange(number, for: id, in: block, at: start + 1).within(path: path))
        case .text(let value) where value.isEmpty && id.isResponseTopic:
          add(Rule.nonEmptyTopic.error(at: start + 1, path: path, found: "none", version: version))
        case .text(let value):
          text(value, path)
        case .pair(let name, let value):
          text(name, path)
          text(value, path)
        case .integer, .binary:
          break
        }
        index += 1
      }
    }

    mutating func payload(
      _ bytes: UnsafeRawBufferPointer, described properties: ViewList<Property.View>, _ path: String
    ) {
      guard properties[.payloadFormat] == 1, let fault = UTF8Check.firstFault(in: bytes) else {
        return
      }
      add(
        .invalidUTF8, at: offset(of: bytes) + fault, path,
        expected: "UTF-8 text, as payloadFormat says", found: "a malformed sequence",
        rule: (type == .connect ? PropertyBlocks.will : .publish).section)
    }

    /// Notes the first control character or non-character.
    mutating func text(_ text: WireText, _ path: @autoclosure () -> String) {
      if text.utf8.isPrintableASCII { return }
      var offset = offset(of: text.utf8)
      for scalar in String(text).unicodeScalars {
        let value = scalar.value
        if value < 0x20 || (0x7F...0x9F).contains(value) || (0xFDD0...0xFDEF).contains(value)
          || value & 0xFFFE == 0xFFFE
        {
          return add(
            .invalidFormat, at: offset, path(),
            expected: "text without control characters and non-characters",
            found: "the code point \(Wording.hex(value))", rule: version.cite("§1.5.3", "§1.5.4"))
        }
        offset += UTF8.width(scalar)
      }
    }

    private func offset(of part: UnsafeRawBufferPointer) -> Int {
      Int(bitPattern: part.baseAddress) &- Int(bitPattern: packet.baseAddress)
    }

    private mutating func add(_ warning: DecodeError) {
      warnings.append(warning.within(path: type.name))
    }

    private mutating func add(
      _ code: ErrorCode, at offset: Int, _ path: String, expected: String, found: String,
      rule: String?
    ) {
      add(DecodeError(code, at: offset, path: path, expected: expected, found: found, rule: rule))
    }
  }
}

extension UnsafeRawBufferPointer {
  fileprivate var isPrintableASCII: Bool {
    let input = ByteWindow(self)
    guard let last = input.peekWord(at: count &- 8) else {
      return allSatisfy { $0 >= 0x20 && $0 < 0x7F }
    }
    func marks(_ word: UInt64) -> UInt64 {
      word.marksNonASCIIBytes | word.marksBytes(below: 0x20) | word.marksBytes(equalTo: 0x7F)
    }
    var (found, offset) = (marks(last), 0)
    while let word = input.peekWord(at: offset) {
      (found, offset) = (found | marks(word), offset &+ 8)
    }
    return found == 0
  }
}
