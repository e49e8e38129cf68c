/// Counters that libFuzzer watches beside those of the code's edges. It keeps each input that sets a new one.
package enum Milestones {
  /// A fuzzer has one thread.
  nonisolated(unsafe) package static let counters: UnsafeMutableBufferPointer<UInt8> = {
    let counters = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 4096)
    counters.initialize(repeating: 0)
    return counters
  }()

  nonisolated(unsafe) private static var numbers: [AnyHashable: Int] = [:]

  /// Only a fuzzer sets it.
  nonisolated(unsafe) package internal(set) static var areWatched = false

  package static func pass(_ milestone: some Hashable) {
    let number = numbers[milestone] ?? numbers.count
    numbers[milestone] = number
    counters[number % counters.count] = 1
  }
}
