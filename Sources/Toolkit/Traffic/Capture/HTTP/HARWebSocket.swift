import WirejigCore

/// Chromium's record of a WebSocket in an HTTP Archive, whose binary frames are in base64.
enum HARWebSocket {
  private static let (textOpcode, binaryOpcode) = (1, 2)

  static func read(_ frames: [JSONValue], on stream: StreamContext, at entry: InputPlace) {
    let mqtt = MQTTReader(stream, hasStart: Sides { _ in true })
    var place = entry
    for frame in frames where frame["opcode"]?.integer == binaryOpcode {
      let side: Side = frame["type"]?.text == "send" ? .first : .second
      place.time = time(of: frame) ?? entry.time
      if let text = frame["data"]?.text, let bytes = PastedBase64.bytes(Text(text.utf8)) {
        bytes.withUnsafeBytes { mqtt.receive($0, from: side, at: place) }
      } else {
        mqtt.lose(Gap(count: nil, cause: .damaged), from: side, at: place)
      }
    }
    for side in [Side.first, .second] { mqtt.end(side, isClosed: false, at: place) }
    guard mqtt.isIdentified else { return stream.sink.passOver("unread WebSocket connection") }
    stream.sink.passOver(
      "WebSocket text frame", count: frames.count { $0["opcode"]?.integer == textOpcode })
  }

  /// It is written as seconds since 1970 in a double, which is exact to a microsecond at best.
  private static func time(of frame: JSONValue) -> WireDate? {
    guard case .number(let number)? = frame["time"],
      let microseconds = Int(exactly: (number.double * 1e6).rounded()), microseconds >= 0
    else { return nil }
    return WireDate(
      unixSeconds: microseconds / 1_000_000, nanoseconds: microseconds % 1_000_000 * 1000)
  }
}
