import WirejigCore

/// Where frames were captured.
struct Interface {
  /// Unique within the file.
  var number: Int
  var linkType: Int
}

/// Numbers frames, and sends each to the reader for its link type.
final class FrameRouter {
  private(set) var count = 0
  private let sink: EventSink
  private let network: IPReader
  private let bluetooth: BluetoothReader
  private var latest = InputPlace(number: 0)

  init(sink: EventSink) {
    self.sink = sink
    network = IPReader(sink: sink)
    bluetooth = BluetoothReader(sink: sink)
  }

  func receive(_ frame: Bytes, originalSize: Int, on interface: Interface, time: WireDate?) {
    let place = advance(time)
    let missing = max(0, originalSize - frame.count)
    switch LinkPayload(of: frame, linkType: interface.linkType) {
    case .ip(let packet): network.receive(packet, missing: missing, at: place)
    case .other: sink.passOver(missing > 0 ? "cut or non-IP frame" : "non-IP frame")
    case .unknownLink where interface.linkType == ExportedPDU.linkType:
      network.receive(ExportedPDU(frame), missing: missing, at: place)
    case .unknownLink:
      guard !bluetooth.receive(frame, isCut: missing > 0, on: interface, at: place) else { return }
      let noun = "link type \(interface.linkType) frame"
      if sink.summary.passedOver[noun] == nil {
        sink.skip(.file, "link type \(interface.linkType) is not supported", at: place)
      }
      sink.passOver(noun)
    }
  }

  func receive(_ packet: HCIPacket?, isCut: Bool, time: WireDate?) {
    bluetooth.receive(packet, isCut: isCut, interface: 0, at: advance(time))
  }

  /// Whether a record could be of this time. Clocks get set, so it is only a sign.
  func isNear(seconds: Int) -> Bool {
    latest.time.map { abs(Int($0.seconds) - seconds) < 30 * 86_400 } ?? true
  }

  func skip(_ noun: String) {
    _ = advance(nil)
    sink.passOver(noun)
  }

  func finish() {
    guard count > 0 else { return }
    sink.summary.records += count
    network.finish(at: latest)
    bluetooth.finish()
  }

  @inline(__always)
  private func advance(_ time: WireDate?) -> InputPlace {
    count += 1
    latest = InputPlace(number: count, time: time)
    return latest
  }
}
