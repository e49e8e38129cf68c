import WirejigCore

print(try Kettle.Frame(body: .heat(target: 90)).encoded(version: .v1))  // [170, 2, 1, 90, 89]

// Notifications may cut a frame anywhere.
var frames = WireStreamDecoder<Kettle.Frame>(version: .v1)
for notification: [UInt8] in [[0xAA, 0x81, 0x05, 0x05], [0x6B, 0x02, 0xEE, 0x02, 0x04]] {
  frames.append(notification)
  while let frame = try frames.next() {
    guard case .status(let status) = frame.body else { continue }
    print(status.state, status.temperature ?? .nan)  // heating 61.9
  }
}

do {
  _ = try Kettle.Frame(body: .heat(target: 20)).encoded(version: .v1)
} catch {
  print(error)  // body.heat.target: expected 40...100, found 20 [out-of-range]
}
