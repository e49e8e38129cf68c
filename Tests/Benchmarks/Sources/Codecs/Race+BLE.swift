import Peers
import WirejigBLE
import WirejigWearable

extension Race {
  static var ble: [Race] {
    [
      Race(
        work: "Wearable response to a view", file: "response.bin",
        wirejig: { chunk in Trial { try decodeResponses(chunk) } },
        peers: [
          Peer(name: "plain C", target: 0.8) { chunk in Trial { plain_responses(chunk.messages) } }
        ]),
      Race(
        work: "Heart rate to a view", file: "heart-rate.bin",
        wirejig: { chunk in Trial { try decodeHeartRates(chunk) } },
        peers: [
          Peer(name: "plain C", target: 0.8) { chunk in Trial { plain_heart_rates(chunk.messages) }
          }
        ]),
    ]
  }
}

@inline(never)
private func decodeResponses(_ chunk: Chunk) throws -> UInt64 {
  var sum: UInt64 = 0
  try chunk.forEachMessage { bytes in
    if case .temperature(let reading) = try Wearable.Response.View(decoding: bytes, version: .v1) {
      sum &+= UInt64(reading.timestamp) &+ UInt64(reading.temperature)
    } else {
      sum &+= 1
    }
  }
  return sum
}

@inline(never)
private func decodeHeartRates(_ chunk: Chunk) throws -> UInt64 {
  var sum: UInt64 = 0
  try chunk.forEachMessage { bytes in
    let view = try BLE.HeartRateMeasurement.View(decoding: bytes, version: .v1)
    sum &+= UInt64(view.rate) &+ UInt64(view.energy ?? 0)
    sum &+= (view.contactDetected ? 1 : 0) &+ (view.contactSupported ? 1 : 0)
    guard let intervals = view.rrIntervals else { return }
    for seconds in intervals { sum &+= seconds.bitPattern }
  }
  return sum
}
