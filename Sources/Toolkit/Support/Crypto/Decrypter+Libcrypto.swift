#if !canImport(CryptoKit)
  import WirejigLibcrypto

  /// A configuration file could only take ciphers away, and a static program cannot load its modules.
  private let isReady = OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_LOAD_CONFIG), nil) == 1

  extension Hash {
    /// HMAC. It is all zeros if the library fails, and so opens nothing.
    package func code(of message: [UInt8], key: [UInt8]) -> [UInt8] {
      var code = [UInt8](repeating: 0, count: size)
      guard isReady else { return code }
      HMAC(
        self == .sha256 ? EVP_sha256() : EVP_sha384(), key, Int32(key.count), message,
        message.count, &code, nil)
      return code
    }
  }

  extension Cipher {
    package var isAvailable: Bool { true }

    nonisolated(unsafe) private static let methods = [
      EVP_aes_128_gcm(), EVP_aes_256_gcm(), EVP_aes_128_ccm(), EVP_aes_256_ccm(),
      EVP_chacha20_poly1305(),
    ].map { wirejig_direct($0) }

    fileprivate var method: OpaquePointer? {
      switch self {
      case .aesGCM(let size): Self.methods[size == 16 ? 0 : 1]
      case .aesCCM(let size, _): Self.methods[size == 16 ? 2 : 3]
      case .chaCha20Poly1305: Self.methods[4]
      }
    }
  }

  /// Opens what was sealed with one key.
  package final class Decrypter {
    private let context = EVP_CIPHER_CTX_new()
    private let tagSize: Int
    /// CCM must be told the sizes first.
    private let isCCM: Bool

    package init?(_ cipher: Cipher, key: [UInt8]) {
      tagSize = cipher.tagSize
      isCCM = if case .aesCCM = cipher { true } else { false }
      guard isReady, key.count == cipher.keySize, context != nil,
        EVP_DecryptInit_ex(context, cipher.method, nil, nil, nil) == 1,
        EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, Int32(Cipher.nonceSize), nil) == 1,
        !isCCM || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, Int32(tagSize), nil) == 1,
        EVP_DecryptInit_ex(context, nil, nil, key, nil) == 1
      else { return nil }
    }

    deinit { EVP_CIPHER_CTX_free(context) }

    /// False if the tag does not match, and then `plain` means nothing.
    /// - Parameter plain: At least as long as `sealed`.
    package func open(
      _ sealed: UnsafeRawBufferPointer, nonce: UnsafeRawBufferPointer,
      authenticating header: UnsafeRawBufferPointer, into plain: UnsafeMutableRawBufferPointer
    ) -> Bool {
      precondition(nonce.count == Cipher.nonceSize && plain.count >= sealed.count)
      guard let size = Int32(exactly: sealed.count - tagSize), size >= 0,
        let start = sealed.baseAddress
      else { return false }
      let (tag, output) = (UnsafeMutableRawPointer(mutating: start + Int(size)), plain.baseAddress)
      var written: Int32 = 0
      return EVP_DecryptInit_ex(context, nil, nil, nil, nonce.baseAddress) == 1
        && EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, Int32(tagSize), tag) == 1
        && (!isCCM || EVP_DecryptUpdate(context, nil, &written, nil, size) == 1)
        && EVP_DecryptUpdate(context, nil, &written, header.baseAddress, Int32(header.count)) == 1
        && EVP_DecryptUpdate(context, output, &written, start, size) == 1
        && (isCCM || EVP_DecryptFinal_ex(context, output, &written) == 1)
    }
  }
#endif
