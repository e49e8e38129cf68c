import Testing
import WirejigCore
import WirejigTestSupport

struct CRCTableTests {
  @Test(arguments: [3, 5, 8, 15, 16, 24, 32, 40, 64])
  func aTableGivesWhatDividingBitByBitDoes(_ width: Int) {
    var random = SeededGenerator(seed: UInt64(width))
    for (input, output) in [(false, false), (true, true), (true, false), (false, true)] {
      let plain = Checksum.crc(
        width: width, polynomial: random.next() >> (64 - width) | 1,
        initial: random.next() >> (64 - width),
        reflected: input, reflectedOutput: output, finalXOR: random.next() >> (64 - width))
      let fast = plain.withTable
      for count in 0...40 {
        let bytes = (0..<count).map { _ in UInt8.random(in: 0...255, using: &random) }
        #expect(fast.value(of: bytes) == plain.value(of: bytes))
        #expect(fast.after(bytes.prefix(9)).value(of: bytes.dropFirst(9)) == plain.value(of: bytes))
      }
    }
  }
}
