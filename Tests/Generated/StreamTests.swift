import Foundation
import Testing
import WirejigFoundation
import WirejigTestSupport

/// The loop that an app writes in its callback, on streams with junk in them.
@Suite struct StreamTests {
  private struct Receiver {
    var decoder = WireStreamDecoder<Device.Frame>()
    var frames: [Device.Frame] = []
    var faults: [ErrorCode] = []

    mutating func receive(_ wire: [UInt8], inPiecesOf size: Int) {
      for start in stride(from: 0, to: wire.count, by: size) {
        decoder.append(wire[start...].prefix(size))
        drain()
      }
    }

    mutating func drain() {
      do {
        while let frame = try decoder.next() { frames.append(frame) }
      } catch {
        faults.append(error.code)
      }
    }
  }

  private let frames = (0..<7).map { Device.Frame(data: [$0, 0xAA, 3, 0, $0 &* 37]) }
  private var wire: [UInt8] { get throws { try frames.flatMap { try $0.encoded() } } }

  @Test(arguments: 1..<10, [1, 7, 20, 1000])
  func goodFramesFollowPartOfAStrayOne(cut: Int, size: Int) throws {
    for stray in [try wire.prefix(cut), try wire.prefix(10).suffix(cut)] {
      var receiver = Receiver()
      receiver.receive(try stray + wire, inPiecesOf: size)
      #expect(receiver.frames == frames)
      #expect(receiver.faults.count == 1)
    }
  }

  @Test(arguments: [1, 7, 20, 1000]) func aFlippedBitCostsOnlyItsFrame(size: Int) throws {
    for bit in 80..<160 {
      var (damaged, receiver) = (try wire, Receiver())
      damaged[bit / 8] ^= 1 << (bit % 8)
      receiver.receive(damaged, inPiecesOf: size)
      #expect(receiver.frames == frames[..<1] + Array(frames[2...]), "bit \(bit)")
      #expect(receiver.faults.count == 1, "bit \(bit)")
    }
  }

  @Test(arguments: [1, 7, 1000]) func aFrameMayCarryOthers(size: Int) throws {
    let (one, two) = (Device.Frame(data: Array(try wire[..<10])), Device.Frame(data: try wire))
    var receiver = Receiver()
    receiver.receive(try one.encoded(), inPiecesOf: size)
    #expect(receiver.frames == [one] && receiver.faults == [])
    receiver.receive(try two.encoded() + one.encoded(), inPiecesOf: size)
    #expect(receiver.frames.suffix(2) == [two, one])
  }

  @Test(arguments: [1, 4, 20]) func dataThatLooksLikeFramesGivesNone(size: Int) throws {
    let samples: [UInt8] = ([168, 170, 170, 170, 171, 170, 170, 169] as [UInt8]).flatMap {
      [$0, 0, 0, 0]
    }
    var (decoder, packets) = (WireStreamDecoder<Device.Packet>(), [Device.Packet]())
    let wire = try Device.Packet(data: samples).encoded()
    for start in stride(from: 0, to: wire.count, by: size) {
      decoder.append(wire[start...].prefix(size))
      while let packet = try decoder.next() { packets.append(packet) }
    }
    #expect(packets == [Device.Packet(data: samples)])
  }

  @Test func aSourceThatFailsLosesNoFrame() async throws {
    let bytes = try hex("aa ff 7f") + wire[..<10]
    let pieces = AsyncThrowingStream<[UInt8], any Error> { pipe in
      pipe.yield(bytes)
      pipe.finish(throwing: CancellationError())
    }
    var found: [Device.Frame] = []
    await #expect(throws: CancellationError.self) {
      for try await frame in pieces.frames(of: Device.Frame.self) { found.append(frame) }
    }
    #expect(found == [frames[0]])
  }

  @Test func finishingGivesWhatWasHeldBackAndTellsOfTheRest() throws {
    var receiver = Receiver()
    receiver.receive(try hex("aa ff 7f") + wire[..<14], inPiecesOf: 20)
    #expect(receiver.frames == [])
    receiver.decoder.finish()
    for _ in 0..<3 { receiver.drain() }
    #expect(receiver.frames == [frames[0]] && receiver.faults == [.truncated, .truncated])
    receiver.receive(try wire, inPiecesOf: 3)
    #expect(Array(receiver.frames.dropFirst()) == frames && receiver.faults.count == 2)
  }

  @Test func resettingForgetsHalfAFrame() throws {
    var receiver = Receiver()
    receiver.receive(hex("aa ff 7f"), inPiecesOf: 20)
    receiver.decoder.reset()
    receiver.receive(Array(try wire[..<10]), inPiecesOf: 20)
    #expect(receiver.frames == [frames[0]] && receiver.faults == [])
  }

  @Test func anAsynchronousSequenceGivesItsFrames() async throws {
    let bytes = try hex("00 01") + wire + hex("aa ff 7f") + wire[..<10]
    let pieces = AsyncStream<Data> { pipe in
      for start in stride(from: 0, to: bytes.count, by: 9) {
        pipe.yield(Data(bytes[start...].prefix(9)))
      }
      pipe.finish()
    }
    var found: [Device.Frame] = []
    await confirmation(expectedCount: 2) { junk in
      for await frame in pieces.frames(of: Device.Frame.self, onJunk: { _ in junk() }) {
        found.append(frame)
      }
    }
    let single = AsyncStream<UInt8> { pipe in
      for byte in bytes { pipe.yield(byte) }
      pipe.finish()
    }
    for await frame in single.frames(of: Device.Frame.self) { found.append(frame) }
    #expect(found == frames + [frames[0]] + frames + [frames[0]])
  }
}
