import Foundation

/// Seeded tests are brief in `swift test`. With `WIREJIG_THOROUGH`, as in `.ci/full`, they go on longer.
package enum Effort {
  package static let isThorough = ProcessInfo.processInfo.environment["WIREJIG_THOROUGH"] != nil

  package static func rounds(_ brief: Int, thorough: Int) -> Int { isThorough ? thorough : brief }
}
