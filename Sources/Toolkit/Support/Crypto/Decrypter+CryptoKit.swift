#if canImport(CryptoKit)
  import CryptoKit
  import Foundation

  extension Hash {
    /// HMAC.
    package func code(of message: [UInt8], key: [UInt8]) -> [UInt8] {
      let key = SymmetricKey(data: key)
      return switch self {
      case .sha256: Array(HMAC<SHA256>.authenticationCode(for: message, using: key))
      case .sha384: Array(HMAC<SHA384>.authenticationCode(for: message, using: key))
      }
    }
  }

  extension Cipher {
    /// CryptoKit has no CCM.
    package var isAvailable: Bool { if case .aesCCM = self { false } else { true } }
  }

  /// Opens what was sealed with one key.
  package final class Decrypter {
    private let cipher: Cipher
    private let key: SymmetricKey

    package init?(_ cipher: Cipher, key: [UInt8]) {
      guard cipher.isAvailable, key.count == cipher.keySize else { return nil }
      (self.cipher, self.key) = (cipher, SymmetricKey(data: key))
    }

    /// False if the tag does not match, and then `plain` means nothing.
    /// - Parameter plain: At least as long as `sealed`.
    package func open(
      _ sealed: UnsafeRawBufferPointer, nonce: UnsafeRawBufferPointer,
      authenticating header: UnsafeRawBufferPointer, into plain: UnsafeMutableRawBufferPointer
    ) -> Bool {
      let (box, header) = (Data(nonce) + Data(sealed), Data(header))
      let opened: Data?
      if cipher == .chaCha20Poly1305 {
        opened = try? ChaChaPoly.open(
          ChaChaPoly.SealedBox(combined: box), using: key, authenticating: header)
      } else {
        opened = try? AES.GCM.open(
          AES.GCM.SealedBox(combined: box), using: key, authenticating: header)
      }
      if let opened { plain.copyBytes(from: opened) }
      return opened != nil
    }
  }
#endif
