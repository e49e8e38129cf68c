/// A whole record, with its header.
struct TLSRecord {
  static let (changeOfCipher, handshake, data) = (20, 22, 23)
  static let headerSize = 5
  /// With the shortest tag and no content.
  static let smallestSealed = headerSize + 9

  let bytes: Bytes

  var type: Int { Int(bytes[0]) }
  var body: Bytes { bytes.from(Self.headerSize) }

  /// Nil unless the bytes start with a header.
  static func size(at bytes: Bytes) -> Int? {
    guard let type = bytes.uint8(0), let version = bytes.uint16(1, .big),
      let length = bytes.uint16(3, .big),
      (20...24).contains(type), (0x0300...0x0304).contains(version), (1...18_432).contains(length)
    else { return nil }
    return headerSize + length
  }
}

/// Cuts one direction's stream into records, and finds the next after a gap.
final class TLSFramer {
  private let held: HeldBytes
  /// What is left of a record that a gap has spoiled.
  private var unwanted = 0
  /// At most so many records have gone by unseen since this was last set to zero.
  var missed = 0

  init(sink: EventSink) { held = HeldBytes(sink: sink) }

  var unfinishedCount: Int { held.count }

  /// - Parameter take: Gets each record, or else why some bytes gave none.
  @inline(__always)
  func receive(
    _ bytes: Bytes, _ take: (TLSRecord) -> Void, orLose lose: (CaptureNotice.Cause) -> Void
  ) {
    var rest = bytes.from(unwanted)
    unwanted = max(0, unwanted - bytes.count)
    var skipped = 0
    defer { missed += skipped / TLSRecord.smallestSealed }
    while !rest.isEmpty {
      let size = TLSRecord.size(at: held.isEmpty ? rest : held.bytes)
      if held.isEmpty, let size, size <= rest.count {
        (missed, skipped) = (missed + skipped / TLSRecord.smallestSealed, 0)
        take(TLSRecord(bytes: rest.upTo(size)))
        rest = rest.from(size)
      } else if size == nil, (held.isEmpty ? rest.count : held.count) >= TLSRecord.headerSize {
        if skipped == 0 { lose(.damaged) }
        skipped += skipped == 0 ? TLSRecord.smallestSealed : 1
        if held.isEmpty { rest = rest.from(1) } else { held.removeFirst(1) }
      } else {
        let wanted = (size ?? TLSRecord.headerSize) - held.count
        guard held.append(rest.upTo(wanted)) else {
          held.removeAll()
          (unwanted, missed) = (max(0, wanted - rest.count), missed + 1)
          lose(.overLimit)
          rest = rest.from(wanted)
          continue
        }
        rest = rest.from(wanted)
        guard held.count == size else { continue }
        (missed, skipped) = (missed + skipped / TLSRecord.smallestSealed, 0)
        take(TLSRecord(bytes: held.bytes))
        held.removeAll()
      }
    }
  }

  func lose(_ gap: Gap) {
    let count = gap.count ?? 1 << 16
    if let size = TLSRecord.size(at: held.bytes) { unwanted = size - held.count }
    missed += 2 + max(0, count - unwanted) / TLSRecord.smallestSealed
    unwanted = max(0, unwanted - count)
    held.removeAll()
  }
}
