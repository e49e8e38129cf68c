/// The payload of an advertising PDU in the common extended format, as sent on the air.
struct ExtendedPDU {
  /// The sizes of the header's optional fields, in the order of their flags.
  private static let fieldSizes = [6, 6, 1, 2, 3, 18]

  var advertiser: Endpoint?
  /// The number of the set, and of its data.
  var set: Int
  /// It points to an auxiliary PDU.
  var isContinued: Bool
  /// Where the advertiser's periodic advertisements are sent.
  var train: (accessAddress: Int, crcInitial: Int)?
  var data: Bytes

  init?(_ payload: Bytes) {
    guard let size = payload.uint8(0), let header = payload.exactly(size & 0x3F, at: 1) else {
      return nil
    }
    let flags = header.uint8(0) ?? 0
    var rest = header.from(1)
    let fields = Self.fieldSizes.enumerated().map { bit, size -> Bytes in
      guard flags >> bit & 1 == 1 else { return .empty }
      defer { rest = rest.from(size) }
      return rest.upTo(size)
    }
    advertiser = Endpoint(bluetooth: fields[0])
    set = fields[3].uint16(0, .little) ?? 0
    isContinued = !fields[4].isEmpty
    if let address = fields[5].uint32(9, .little), let initial = fields[5].uint32(13, .little) {
      train = (address, initial & 0xFF_FFFF)
    }
    data = payload.from(1 + header.count)
  }
}
