import WirejigCore

extension MQTT.TopicFilter {
  static var sharePrefix: String.UTF8View { "$share/".utf8 }

  /// Checks the form of a filter whose text is valid and starts at `offset` of its packet.
  /// - Returns: The length of `$share/NAME/`, or 0 if the subscription is not shared.
  static func check(_ utf8: UnsafeRawBufferPointer, at offset: Int, _ version: MQTT.Version)
    throws(DecodeError) -> Int
  {
    guard !utf8.isEmpty else {
      throw .broken(.nonEmptyTopic, "", found: "none", at: offset, version)
    }
    let filter = ByteWindow(utf8)
    let isShared = version == .v5 && utf8.first == .ascii("$") && utf8.starts(with: sharePrefix)
    let start = isShared ? try shareLength(of: filter, at: offset) : 0
    // Wildcards lie at or below `+`, as little else does.
    var index = 0
    while filter.isASCII(above: 0x2B, from: index, to: index &+ 16) { index &+= 16 }
    while index < utf8.count {
      let marks = filter.paddedWord(at: index).marksWildcards
      index &+= marks.bytesBeforeMark
      guard marks != 0, let byte = filter.peek(at: index) else { continue }
      defer { index &+= 1 }
      let opensLevel = filter.peek(at: index - 1) ?? .ascii("/") == .ascii("/")
      let next = filter.peek(at: index + 1)
      if byte == .ascii("#") && !(opensLevel && next == nil) {
        throw .broken(.multiLevelWildcard, "", found: "it elsewhere", at: offset + index, version)
      }
      if byte == .ascii("+") && !(opensLevel && next ?? .ascii("/") == .ascii("/")) {
        throw .broken(.singleLevelWildcard, "", found: "it within one", at: offset + index, version)
      }
    }
    return start
  }

  private static func shareLength(of filter: ByteWindow, at offset: Int) throws(DecodeError) -> Int
  {
    var end = sharePrefix.count
    while let byte = filter.peek(at: end), byte != .ascii("/") {
      guard byte != .ascii("#") && byte != .ascii("+") else {
        throw .broken(.shareForm, "", found: "a wildcard in the name", at: offset + end, .v5)
      }
      end += 1
    }
    guard end > sharePrefix.count else {
      throw .broken(.shareName, "", found: "none", at: offset + end, .v5)
    }
    guard filter.peek(at: end + 1) != nil else {
      throw .broken(.shareForm, "", found: "no filter", at: offset + end, .v5)
    }
    return end + 1
  }
}
