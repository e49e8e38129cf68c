import Foundation
@_exported import WirejigCore

extension WireMessage {
  /// The message's bytes.
  public func encodedData(version: Version) throws(EncodeError) -> Data {
    Data(try encoded(version: version))
  }
}

extension WireMessage where Version: DefaultingWireVersion {
  /// The message's bytes in the default version.
  public func encodedData() throws(EncodeError) -> Data { try encodedData(version: .default) }
}

extension WireUUID {
  /// The same UUID.
  public init(_ uuid: UUID) {
    let halves = withUnsafeBytes(of: uuid.uuid) { $0.loadUnaligned(as: (UInt64, UInt64).self) }
    self.init(high: UInt64(bigEndian: halves.0), low: UInt64(bigEndian: halves.1))
  }
}

extension UUID {
  /// The same UUID.
  public init(_ uuid: WireUUID) {
    let halves = (uuid.high.bigEndian, uuid.low.bigEndian)
    self.init(uuid: withUnsafeBytes(of: halves) { $0.loadUnaligned(as: uuid_t.self) })
  }
}

extension WireDate {
  /// The nearest microsecond, as a `Date` is no finer. Nil outside the years 0 to 9999.
  public init?(_ date: Date) {
    guard let count = Int64(exactly: (date.timeIntervalSince1970 * 1e6).rounded()) else {
      return nil
    }
    let part = (count % 1_000_000 + 1_000_000) % 1_000_000
    self.init(
      seconds: count / 1_000_000 - (count % 1_000_000 < 0 ? 1 : 0), nanoseconds: Int32(part * 1000))
  }
}

extension Date {
  /// The same moment.
  public init(_ date: WireDate) { self.init(timeIntervalSince1970: date.timeIntervalSince1970) }
}

extension DecodeError: LocalizedError {
  /// The place and the cause, in English.
  public var errorDescription: String? { description }
}

extension EncodeError: LocalizedError {
  /// The place and the cause, in English.
  public var errorDescription: String? { description }
}
