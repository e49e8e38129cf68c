import Testing
import WirejigArchive
import WirejigCaptureSupport
import WirejigTestSupport

struct GzipTests {
  /// `printf hello | gzip -n`
  let hello = hex("1f8b0800000000000003 cb48cdc9c90700 86a61036 05000000")

  @Test func readsWhatGzipWrites() throws {
    #expect(try Gzip.decompress(hello + hello + [0], limit: 10) == utf8("hellohello"))
  }

  @Test func theHeaderNamesNoTimeOrSystem() {
    #expect(Gzip.compress(utf8("hello")) == hex("1f8b0800 00000000 02ff") + hello.dropFirst(10))
  }

  @Test(arguments: [0, 1, 1 << 16, 200_000])
  func packingCanBeUndone(count: Int) throws {
    var random = SeededGenerator(seed: 1)
    let bytes = random.bytes(count: count)
    #expect(try Gzip.decompress(Gzip.compress(bytes), limit: count) == bytes)
  }

  @Test func faultsAreToldApart() {
    #expect(throws: Gzip.Failure.cutOff) { try Gzip.decompress(hello.dropLast(), limit: 5) }
    #expect(throws: Gzip.Failure.tooLarge(limit: 4)) { try Gzip.decompress(hello, limit: 4) }
    #expect(throws: Gzip.Failure.damaged("incorrect length check")) {
      try Gzip.decompress(hello.dropLast() + [1], limit: 5)
    }
  }
}
