import WirejigCrypto

/// One of the suites that authenticate with their cipher. How the keys were agreed does not matter here.
struct CipherSuite: Equatable {
  let cipher: Cipher
  let hash: Hash
  let isTLS13: Bool

  /// - Parameter number: As IANA's registry has it.
  init?(number: Int) {
    let isOdd = number % 2 == 1
    switch number {
    case 0x1301, 0xD001: cipher = .aesGCM(keySize: 16)
    case 0x1302, 0xD002: cipher = .aesGCM(keySize: 32)
    case 0x009C...0x00AD: cipher = .aesGCM(keySize: isOdd ? 32 : 16)
    case 0xC02B...0xC032: cipher = .aesGCM(keySize: isOdd ? 16 : 32)
    case 0x1303, 0xCCA8...0xCCAE: cipher = .chaCha20Poly1305
    case 0x1304, 0xD005: cipher = .aesCCM(keySize: 16, tagSize: 16)
    case 0x1305, 0xD003: cipher = .aesCCM(keySize: 16, tagSize: 8)
    case 0xC09C...0xC09F, 0xC0A4...0xC0A7, 0xC0AC, 0xC0AD:
      cipher = .aesCCM(keySize: isOdd ? 32 : 16, tagSize: 16)
    case 0xC0A0...0xC0A3, 0xC0A8...0xC0AB, 0xC0AE, 0xC0AF:
      cipher = .aesCCM(keySize: isOdd ? 32 : 16, tagSize: 8)
    default: return nil
    }
    guard cipher.isAvailable else { return nil }
    hash = cipher == .aesGCM(keySize: 32) ? .sha384 : .sha256
    isTLS13 = number >> 8 == 0x13
  }

  /// HKDF-Expand-Label with no context (RFC 8446, section 7.1), for at most one block.
  func expand(_ secret: [UInt8], _ label: String, to size: Int) -> [UInt8] {
    let name = Array("tls13 \(label)".utf8)
    let info = [0, UInt8(size), UInt8(name.count)] + name + [0]
    return Array(hash.code(of: info + [1], key: secret).prefix(size))
  }

  /// The key block of RFC 5246, section 6.3.
  /// - Parameter randoms: The server's, and then the client's.
  func keyBlock(of master: [UInt8], randoms: [UInt8], size: Int) -> [UInt8] {
    let seed = Array("key expansion".utf8) + randoms
    var (block, link) = ([UInt8](), seed)
    while block.count < size {
      link = hash.code(of: link, key: master)
      block += hash.code(of: link + seed, key: master)
    }
    return block
  }
}
