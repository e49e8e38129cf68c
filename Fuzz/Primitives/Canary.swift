import WirejigCore
import WirejigLean

/// Makes a fault on purpose, to prove that the build would see one.
package final class Canary: FuzzTarget {
  /// Each with words that its report must have.
  package static let all: [(entry: TargetEntry, signs: [String])] = [
    (
      TargetEntry("over-read", "a one-byte over-read") { Canary(fault: readPastEnd) },
      ["heap-buffer-overflow", "READ of size 1 ", "0 bytes after 1-byte region"]
    ),
    (
      TargetEntry("leak", "a leak of one small block") { Canary(fault: leak) },
      ["leaks 1 block of memory"]
    ),
  ]
  package static var entries: [TargetEntry] { all.map(\.entry) }

  private let fault: (UnsafeRawBufferPointer) -> Void

  private init(fault: @escaping (UnsafeRawBufferPointer) -> Void) { self.fault = fault }

  package var dictionary: [[UInt8]] { [] }

  /// The scanner has to look at the byte after this.
  package func seeds() -> [[UInt8]] { words("[") }

  package func check(_ input: UnsafeRawBufferPointer) { fault(input) }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] { input }

  private static func readPastEnd(of input: UnsafeRawBufferPointer) {
    var scanner = JSONScanner(
      UnsafeRawBufferPointer(start: input.baseAddress, count: input.count + 1))
    _ = try? scanner.value()
  }

  private static func leak(_ input: UnsafeRawBufferPointer) {
    var scanner = JSONScanner(input)
    let block = UnsafeMutablePointer<JSONValue?>.allocate(capacity: 1)
    block.initialize(to: try? scanner.value())
    lastLeak = block
  }

  /// The optimiser would drop a block that nothing sees.
  nonisolated(unsafe) package static var lastLeak: UnsafeMutablePointer<JSONValue?>?
}
