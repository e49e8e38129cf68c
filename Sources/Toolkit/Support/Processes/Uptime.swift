#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The standard library's clocks need iOS 16.
package enum Uptime {
  /// In seconds, from any start.
  package static var now: Double { ProcessInfo.processInfo.systemUptime }
}
