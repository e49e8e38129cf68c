import Testing
import WirejigCore
import WirejigTestSupport

struct ByteWriterTests {
  @Test func integersAreWrittenInEitherOrderAndAnyWidth() {
    let bytes = ByteWriter.collect { output in
      output.byte(9)
      output.integer(UInt32(0x0102_0304), .big)
      output.integer(Int16(-2), .little)
      output.integer(Int32(-2), byteCount: 3, .big)
      output.integer(UInt64(0x01_0203_0405), byteCount: 5, .little)
      output.text("é")
    }
    #expect(bytes == hex("09 01020304 feff fffffe 0504030201 c3a9"))
  }

  @Test func patchingSetsBitsInEarlierBytes() {
    let bytes = ByteWriter.collect { output in
      output.byte(0x80)
      output.zeros(count: 2)
      output.patch(0x0102, at: 0, byteCount: 2, .big)
    }
    #expect(bytes == [0x81, 2, 0])
  }

  @Test(arguments: [0, 1, 1023, 1024, 1025, 100_000])
  func nothingIsLostWhenTheWriterSpills(_ count: Int) {
    var random = SeededGenerator(seed: 1)
    let bytes = random.bytes(count: count)
    #expect(ByteWriter.collect { output in for byte in bytes { output.byte(byte) } } == bytes)
    let widened = ByteWriter.collect { output in
      output.bytes(bytes)
      output.insertZeros(count: 2, at: count / 2)
    }
    #expect(widened == bytes.prefix(count / 2) + [0, 0] + bytes.dropFirst(count / 2))
  }

  @Test(arguments: 0...8)
  func aSmallBufferIsRefusedWithTheSizeNeededAndNeverOverrun(_ size: Int) {
    var memory = [UInt8](repeating: 0xAA, count: 12)
    let result = memory.withUnsafeMutableBytes { memory in
      Result { () throws(EncodeError) in
        try ByteWriter.fill(UnsafeMutableRawBufferPointer(rebasing: memory[1..<1 + size])) {
          output in
          output.integer(UInt32(0x0102_0304), .big)
          output.bytes([5, 6, 7])
        }
      }
    }
    switch result {
    case .success(let count):
      #expect(size >= 7 && count == 7 && memory[1...7].elementsEqual(1...7))
    case .failure(let error):
      #expect(size < 7 && error.code == .bufferTooSmall && error.expected == "a buffer of 7 bytes")
    }
    #expect(memory[0] == 0xAA && memory[(1 + size)...].allSatisfy { $0 == 0xAA })
  }

  @Test func aBufferWithoutAnAddressHoldsNothing() throws {
    let buffer = UnsafeMutableRawBufferPointer(start: nil, count: 0)
    #expect(try ByteWriter.fill(buffer) { $0.text("") } == 0)
    #expect(throws: EncodeError.self) { try ByteWriter.fill(buffer) { $0.byte(1) } }
  }
}
