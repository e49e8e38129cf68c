import WirejigCore
import WirejigHarness

/// Makes Core read one byte past an input, to prove that the build would see such a fault.
package final class Canary: FuzzTarget {
  package static let entry = TargetEntry("canary", "reads past its input") { Canary() }

  package var dictionary: [[UInt8]] { [] }

  /// The scanner has to look at the byte after this.
  package func seeds() -> [[UInt8]] { words("[") }

  package func check(_ input: UnsafeRawBufferPointer) {
    var scanner = JSONScanner(
      UnsafeRawBufferPointer(start: input.baseAddress, count: input.count + 1))
    _ = try? scanner.value()
  }

  package func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] { input }
}
