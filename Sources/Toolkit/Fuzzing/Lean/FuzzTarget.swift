import WirejigBinary

/// Something that reads outside bytes, with all that a fuzzer needs to test it.
package protocol FuzzTarget: AnyObject {
  /// Throws if the code under test gets this input wrong.
  func check(_ input: UnsafeRawBufferPointer) throws

  /// Inputs to start from. They are the same on every run.
  func seeds() throws -> [[UInt8]]

  /// Byte strings that mean something in this format.
  var dictionary: [[UInt8]] { get }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8]

}

extension FuzzTarget {

  package func replay(_ input: [UInt8]) throws { try input.withExactCopy(check) }
}

/// A target by name. It is made only when it is used.
package struct TargetEntry: Sendable, CustomStringConvertible {
  package let name: String
  package let summary: String
  package let make: @Sendable () throws -> any FuzzTarget

  package init(
    _ name: String, _ summary: String, make: @escaping @Sendable () throws -> any FuzzTarget
  ) {
    (self.name, self.summary, self.make) = (name, summary, make)
  }

  package var description: String { name }
}

/// What an oracle saw go wrong.
package struct OracleFailure: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

package func require(_ holds: Bool, _ otherwise: @autoclosure () -> String) throws {
  guard holds else { throw OracleFailure(otherwise()) }
}

extension [UInt8] {
  /// Lends a copy in a block of exactly its size. An array has spare room, which hides an over-read.
  package func withExactCopy<Value>(_ body: (UnsafeRawBufferPointer) throws -> Value) rethrows
    -> Value
  {
    let copy = UnsafeMutableRawBufferPointer.allocate(byteCount: count, alignment: 1)
    defer { copy.deallocate() }
    withUnsafeBytes { copy.copyMemory(from: $0) }
    return try body(UnsafeRawBufferPointer(copy))
  }
}

package func words(_ texts: String...) -> [[UInt8]] { texts.map { Array($0.utf8) } }
