package enum Hash: Sendable {
  case sha256, sha384

  package var size: Int { self == .sha256 ? 32 : 48 }
}

/// A cipher that also authenticates. Its nonce has 12 bytes, and its tag follows the ciphertext.
package enum Cipher: Sendable, Equatable {
  case aesGCM(keySize: Int)
  case aesCCM(keySize: Int, tagSize: Int)
  case chaCha20Poly1305

  package static let nonceSize = 12

  package var keySize: Int {
    switch self {
    case .aesGCM(let size), .aesCCM(let size, _): size
    case .chaCha20Poly1305: 32
    }
  }

  package var tagSize: Int { if case .aesCCM(_, let size) = self { size } else { 16 } }
}
