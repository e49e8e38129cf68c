import Foundation
import Peers
import WirejigCedalo

extension Race {
  static var json: [Race] {
    [
      Race(
        work: "Sensor JSON to the owned type", file: "sensor.bin", wirejig: decodingSensors,
        peers: [
          Peer(name: "simdjson", target: 1.3) { Trial($0, simdjson_sensors) },
          Peer(name: "Foundation", target: 50) { chunk in
            let (texts, decoder) = (chunk.map { Data($0) }, JSONDecoder())
            return Trial {
              for text in texts { keep(try decoder.decode(CodableSensors.self, from: text)) }
            } checksum: {
              try Digest(texts.map { try decoder.decode(CodableSensors.self, from: $0).values }).sum
            }
          },
        ]),
      Race(
        work: "The same, shuffled and indented", file: "sensor-shuffled.bin",
        wirejig: decodingSensors,
        peers: [Peer(name: "simdjson", target: 1) { Trial($0, simdjson_sensors) }]),
      Race(
        work: "Dialog JSON to the owned type", file: "dialog.bin",
        wirejig: { Trial(decoding: Cedalo.DialogMessage.self, from: $0) },
        peers: [Peer(name: "simdjson", target: 1) { Trial($0, simdjson_dialogs) }]),
      Race(
        work: "The same, with nothing copied", file: "dialog.bin",
        wirejig: { chunk in
          Trial(
            run: { try chunk.forEachMessage { try Bench.DialogMessage.validate($0) } },
            checksum: Trial(decoding: Cedalo.DialogMessage.self, from: chunk).checksum)
        },
        peers: [Peer(name: "simdjson", target: 1) { Trial($0, simdjson_dialogs) }]),
      Race(
        work: "Sensor JSON encoded", file: "sensor.bin",
        wirejig: { chunk in
          let values = try chunk.map { try Cedalo.SensorValues(decoding: $0, version: .r5) }
          return Trial {
            try values.indices.reduce(0) { $0 + UInt64(try values[$1].encoded(version: .r5).count) }
          }
        },
        peers: [
          Peer(name: "Wirejig 0.1.0", target: 1.3) { chunk in
            for (index, text) in chunk.map({ $0 }).enumerated() {
              first_hold(text.baseAddress, text.count, index)
            }
            return Trial { first_encode() }
          }
        ]),
      Race(
        work: "Sensor JSON encoded", file: "sensor.bin",
        wirejig: { chunk in
          Trial(encoding: try chunk.map { try Cedalo.SensorValues(decoding: $0, version: .r5) }) {
            try $0.encoded(version: .r5)
          }
        },
        peers: [
          Peer(name: "Foundation", target: 40) { chunk in
            let values = try chunk.map {
              try JSONDecoder().decode(CodableSensors.self, from: Data($0))
            }
            return Trial(encoding: values, with: JSONEncoder().encode)
          }
        ]),
    ]
  }

  private static func decodingSensors(_ chunk: Chunk) -> Trial {
    Trial(decoding: Cedalo.SensorValues.self, from: chunk)
  }
}

extension Trial {
  fileprivate init(_ chunk: Chunk, _ decode: @escaping (Messages, Bool) -> UInt64) {
    self.init(
      run: { _ = decode(chunk.messages, false) }, checksum: { decode(chunk.messages, true) })
  }

  fileprivate init<Message: JSONMessage & Digestible>(decoding: Message.Type, from chunk: Chunk)
  where Message.Version == Cedalo.Version {
    self.init {
      try chunk.forEachMessage { keep(try Message(decoding: $0, version: .r5)) }
    } checksum: {
      try Digest(chunk.map { try Message(decoding: $0, version: .r5) }).sum
    }
  }

  /// The checksum is that of the values that the texts decode to, as the order of keys may differ.
  fileprivate init<Value>(
    encoding values: [Value], with encode: @escaping (Value) throws -> some Collection<UInt8>
  ) {
    self.init {
      for index in values.indices { keep(try encode(values[index])) }
    } checksum: {
      try Digest(values.map { try Cedalo.SensorValues(decoding: encode($0), version: .r5) }).sum
    }
  }
}
