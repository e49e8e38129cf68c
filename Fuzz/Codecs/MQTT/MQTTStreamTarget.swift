import WirejigCore
import WirejigHarness
import WirejigMQTT

/// However a stream is cut, it must give what its packets give one by one.
final class MQTTStreamTarget: FuzzTarget {
  private static let sizeLimit = 200

  private let packets: MQTTPacketTarget

  init() throws { packets = try MQTTPacketTarget() }

  var dictionary: [[UInt8]] { packets.dictionary }

  func seeds() -> [[UInt8]] {
    packets.readings.seeds { reading in
      let all = reading.mutator.seeds().filter { $0.count <= Self.sizeLimit }
      return stride(from: 0, to: all.count, by: 3).map { Array(all[$0...].prefix(3).joined()) }
    }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    packets.readings.mutate(input, &mutation) { reading, stream, mutation in
      mutation.mix(stream) { mutation in
        var parts = Self.split(stream).packets
        let index = mutation.chooser.number(in: 0...parts.count)
        let old = parts.dropFirst(index).first ?? []
        guard let new = reading.mutator.changeValue(of: old, &mutation) else { return nil }
        if index < parts.count, mutation.chooser.oneIn(2) { parts.remove(at: index) }
        parts.insert(new, at: index)
        return Array(parts.joined())
      }
    }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    let (version, stream) = (packets.readings[input.label].reading.pairs[0].version, input.content)
    for given in [nil, version] {
      let whole = Self.decode([stream], given)
      for pieces in stream.cuttings {
        let cut = Self.decode(pieces, given)
        try require(cut == whole, "a stream gives \(whole), but in pieces \(cut)")
      }
      guard given != nil else { continue }
      let (parts, rest) = Self.split(stream)
      let expected = parts.map { part in
        part.count > Self.sizeLimit ? nil : try? MQTT.Packet(decoding: part, version: version)
      }
      let found = whole.results.map { try? $0.get() }
      // A bad length in the unfinished rest is one more failure.
      try require(
        found == expected || !rest.isEmpty && found == expected + [nil],
        "a stream gives \(whole), but its packets \(expected)")
      try require((whole.ending == nil) == rest.isEmpty, "the stream ends wrongly: \(whole)")
    }
  }

  private struct Outcome: Equatable {
    var results: [Result<MQTT.Packet, DecodeError>] = []
    var ending: DecodeError?
  }

  private static func decode(_ pieces: [[UInt8]], _ version: MQTT.Version?) -> Outcome {
    var decoder = MQTT.StreamDecoder(version: version, maximumPacketSize: sizeLimit)
    var outcome = Outcome()
    for piece in pieces { outcome.results += piece.withExactCopy { decoder.decode($0) } }
    do { try decoder.finish() } catch { outcome.ending = error }
    return outcome
  }

  /// Cuts by Remaining Length, as the standard describes it and with none of the codec's code.
  private static func split(_ stream: [UInt8]) -> (packets: [[UInt8]], rest: ArraySlice<UInt8>) {
    var (packets, rest) = ([[UInt8]](), stream[...])
    while let last = rest.dropFirst().prefix(4).firstIndex(where: { $0 < 0x80 }) {
      let length = rest[...last].dropFirst().reversed().reduce(0) { $0 * 128 + Int($1 % 128) }
      guard last + length < rest.endIndex else { break }
      packets.append(Array(rest[...(last + length)]))
      rest = rest[(last + length + 1)...]
    }
    return (packets, rest)
  }
}
