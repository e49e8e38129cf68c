import WirejigCore

/// The attributes that spell a value's bytes anew.
struct Codings {
  private let trimming: AttributeSyntax?
  private let shuffle: AttributeSyntax?
  /// From the inside.
  private var others: [Coding] = []

  static let names = ["trimZeros", "shuffle", "stuffing", "base64", "hex"]

  init(taking attributes: Attributes, takesHex: Bool) throws {
    (trimming, shuffle) = (attributes.take("trimZeros"), attributes.take("shuffle"))
    // The letters of a shuffle name the bytes from the highest.
    if shuffle != nil, try attributes.takeByteOrder() == nil { attributes.byteOrder = .big }
    if let stuffing = attributes.take("stuffing") { others.append(try Self.stuffing(stuffing)) }
    if try attributes.flag("base64") {
      others.append(.base64)
    } else if takesHex, try attributes.flag("hex") {
      others.append(.hex(upperCase: try attributes.flag("upperCase")))
    }
  }

  /// - Parameter missing: What the content has left of `@missing`.
  func wrap(_ content: BinaryType, missing: AttributeSyntax?) throws -> BinaryType {
    let literal = try missing?.value(#"("") or @missing(NaN)"#)
    let own = try literal.flatMap(content.withMissing)
    var type = own ?? content
    if let trimming {
      let given = try trimming.labelled(
        ["keep", "leading"], "(keep: 1) or @trimZeros(leading: true)")
      let keep = Int(try given["keep"]?.integer(in: 0...255).magnitude ?? 0)
      let areLeading = try given["leading"]?.truth() ?? false
      // What follows the fields of an open struct is ignored, so only they need zeros.
      var extent = type.extent
      if !areLeading, case .named(let reference, _) = type,
        let fields = reference.layout.binaryStruct?.extentOfFields
      {
        extent = fields
      }
      guard extent.isFixed, extent.minimum <= 1 << 16 else {
        throw trimming.misplaced(
          "a reader could not tell how many zeros to put back",
          "use it on a type of a fixed size, up to 65,536 bytes")
      }
      var coding = Coding.trimmedZeros(size: extent.minimum, keeping: keep, leading: areLeading)
      if areLeading, case .scalar(let scalar, .bytes(let size, let order)) = type,
        scalar.integer.kind.isSigned, scalar.integer.code == .plain, order == .big || size == 1
      {
        coding = .trimmedSign(size: size, keeping: keep)
      }
      type = .framed(.coded(coding), type)
    }
    if let shuffle {
      let places = try shuffle.string().utf8.map { $0 &- .ascii("A") }
      guard (2...16).contains(places.count), places.sorted() == Array(0..<UInt8(places.count)),
        !type.extent.isFixed || type.extent.minimum % places.count == 0
      else { throw shuffle.misuse(#"("CDAB"), with a letter for each byte of a group"#) }
      type = .framed(.coded(.shuffled(places)), type)
    }
    type = others.reduce(type) { .framed(.coded($1), $0) }
    guard let literal, own == nil else { return type }
    guard type.valueType == type.valueType.withoutNull, type.valueType != .any else {
      throw literal.fault("this type has a null of its own", "remove @missing", .ambiguous)
    }
    let bytes = try literal.bytes()
    return .framed(.missing(Marker(bytes, isWhole: type.extent != .fixed(bytes.count))), type)
  }

  private static func stuffing(_ attribute: AttributeSyntax) throws -> Coding {
    let example = "(slip), @stuffing(cobs) or @stuffing(escape: 0x7D, bytes: [0x7E], xor: 0x20)"
    if attribute.arguments.count == 1, let name = attribute.arguments[0].value.name {
      return try name.oneOf(["slip", "cobs"], .badArgument) == "cobs"
        ? .cobs : .escaped(0xDB, bytes: [0xC0, 0xDB], codes: [0xDC, 0xDD])
    }
    let given = try attribute.labelled(["escape", "bytes", "xor", "as"], example)
    func bytes(_ label: String) throws -> [UInt8]? {
      guard let value = given[label] else { return nil }
      let parts = if case .list(let parts) = value.kind { parts } else { [value] }
      return try parts.flatMap { try $0.integers(in: IntegerSet([0...255])).ranges }.flatMap {
        UInt8($0.lowerBound.magnitude)...UInt8($0.upperBound.magnitude)
      }
    }
    let (masks, stated) = (try bytes("xor"), try bytes("as"))
    guard let escapes = try bytes("escape"), escapes.count == 1, masks?.count ?? 1 == 1,
      (masks == nil) != (stated == nil)
    else { throw attribute.misuse(example) }
    var escaped = try bytes("bytes") ?? []
    if masks != nil, !escaped.contains(escapes[0]) { escaped += escapes }
    let codes = stated ?? escaped.map { $0 ^ (masks?[0] ?? 0) }
    guard escaped.contains(escapes[0]), codes.count == escaped.count,
      Set(codes).count == codes.count, Set(escaped).count == codes.count
    else {
      throw Diagnostic(
        .notInvertible, at: attribute.place, "a reader could not undo this stuffing",
        suggestion: "list each byte once, the escape too, and give each a code of its own")
    }
    let pairs = zip(escaped, codes).sorted(by: <)
    return .escaped(escapes[0], bytes: pairs.map(\.0), codes: pairs.map(\.1), xor: masks?[0])
  }
}

extension BinaryType {
  /// With a literal of its own kind standing for no value; nil if the literal gives bytes.
  fileprivate func withMissing(_ literal: ExpressionSyntax) throws -> BinaryType? {
    let bytes: [UInt8]
    switch self {
    case .framed(.coded(let coding), .float(let float, let order)) where !literal.isHex:
      guard case .halfFloat = coding.kind, literal.constant != nil || literal.name != nil else {
        return nil
      }
      return try BinaryType.float(float, order).withMissing(literal).map {
        .framed(.coded(coding), $0)
      }
    case .framed(.coded(let coding), _):
      guard case .halfFloat(let order) = coding.kind, literal.isHex else { return nil }
      bytes = try literal.bits(byteCount: 2, order)
    case .float(let float, let order):
      if literal.name?.text == "NaN" {
        return .framed(.missing(Marker(notANumber: float.bits / 8, order)), self)
      }
      guard let number = literal.constant else { return nil }
      let single = number.number.decimal.rounded(to: Float.self)
      let pattern = float.bits == 32 ? UInt64(single.bitPattern) : number.double.bitPattern
      bytes =
        literal.isHex
        ? try literal.bits(byteCount: float.bits / 8, order)
        : ByteWriter.collect { $0.integer(pattern, byteCount: float.bits / 8, order) }
    case .address(let order):
      guard let text = literal.string, !text.isEmpty else { return nil }
      guard let address = DeviceAddress(text) else {
        throw literal.fault("this is no address", #"write it like "00:00:00:00:00:00""#)
      }
      bytes = ByteWriter.collect { $0.integer(address.bits, byteCount: 6, order) }
    case .uuid(let order):
      guard let text = literal.string, !text.isEmpty else { return nil }
      guard let uuid = WireUUID(text) else {
        throw literal.fault("this is no UUID", "write all of its 8-4-4-4-12 digits")
      }
      bytes = ByteWriter.collect { $0.uuid(uuid, order) }
    default: return nil
    }
    return .framed(.missing(Marker(bytes, isWhole: false)), self)
  }
}

extension ExpressionSyntax {
  fileprivate func bits(byteCount: Int, _ order: ByteOrder) throws -> [UInt8] {
    let bits = try integer(
      in: IntegerSet([IntegerKind(bits: 8 * byteCount, isSigned: false).range]))
    return ByteWriter.collect { $0.integer(bits.magnitude, byteCount: byteCount, order) }
  }
}
