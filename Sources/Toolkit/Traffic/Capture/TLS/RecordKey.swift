import WirejigCrypto

/// What opens the records of one direction, until its keys change.
final class RecordKey {
  enum Stage {
    case early, handshake, application
  }

  let stage: Stage
  let secret: [UInt8]
  let suite: CipherSuite
  private let decrypter: Decrypter
  /// A nonce's first 4 bytes, and the 8 that are mixed with the record's number. Without those, the record holds them.
  private let salt: UInt32
  private let mask: UInt64?

  /// For TLS 1.3.
  convenience init?(_ stage: Stage, secret: [UInt8], _ suite: CipherSuite) {
    self.init(
      stage, secret, suite, key: suite.expand(secret, "key", to: suite.cipher.keySize),
      vector: suite.expand(secret, "iv", to: Cipher.nonceSize))
  }

  /// For TLS 1.2.
  convenience init?(of sender: Role, master: [UInt8], randoms: [UInt8], _ suite: CipherSuite) {
    let (keySize, vectorSize) = (
      suite.cipher.keySize, suite.cipher == .chaCha20Poly1305 ? Cipher.nonceSize : 4
    )
    let block = suite.keyBlock(of: master, randoms: randoms, size: 2 * (keySize + vectorSize))
    let turn = sender == .client ? 0 : 1
    self.init(
      .application, master, suite, key: Array(block.dropFirst(turn * keySize).prefix(keySize)),
      vector: Array(block.dropFirst(2 * keySize + turn * vectorSize).prefix(vectorSize)))
  }

  private init?(
    _ stage: Stage, _ secret: [UInt8], _ suite: CipherSuite, key: [UInt8], vector: [UInt8]
  ) {
    guard let decrypter = Decrypter(suite.cipher, key: key) else { return nil }
    (self.stage, self.secret, self.suite, self.decrypter) = (stage, secret, suite, decrypter)
    (salt, mask) = vector.withUnsafeBytes { (UInt32($0.uint32(0, .big) ?? 0), $0.uint64(4, .big)) }
  }

  /// The key after a KeyUpdate.
  var updated: RecordKey? {
    RecordKey(.application, secret: suite.expand(secret, "traffic upd", to: suite.hash.size), suite)
  }

  /// Nil unless the record was sealed with this key and number.
  /// - Parameter space: As long as the record. The content lies in it.
  func open(_ record: TLSRecord, number: UInt64, into space: UnsafeMutableRawBufferPointer) -> (
    type: Int, content: Bytes
  )? {
    let sealed = record.body.from(mask == nil ? 8 : 0)
    let size = sealed.count - suite.cipher.tagSize
    guard size >= 0, let tail = mask.map({ $0 ^ number }) ?? record.body.uint64(0, .big) else {
      return nil
    }
    let isOpen = withUnsafeTemporaryAllocation(byteCount: 25, alignment: 1) { scratch in
      scratch.storeBytes(of: salt.bigEndian, as: UInt32.self)
      scratch.storeBytes(of: tail.bigEndian, toByteOffset: 4, as: UInt64.self)
      // TLS 1.2 vouches for the number, and for a header with the content's own length.
      scratch.storeBytes(of: number.bigEndian, toByteOffset: 12, as: UInt64.self)
      for index in 0..<3 { scratch[20 + index] = record.bytes[index] }
      scratch.storeBytes(of: UInt16(size).bigEndian, toByteOffset: 23, as: UInt16.self)
      let header =
        suite.isTLS13 ? record.bytes.upTo(TLSRecord.headerSize) : Bytes(scratch).upTo(25).from(12)
      return decrypter.open(
        sealed, nonce: Bytes(scratch).upTo(12), authenticating: header, into: space)
    }
    guard isOpen else { return nil }
    let plain = Bytes(space).upTo(size)
    guard suite.isTLS13 else { return (record.type, plain) }
    return plain.lastIndex { $0 != 0 }.map { (Int(plain[$0]), plain.upTo($0)) }
  }
}
