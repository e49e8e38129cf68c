import WirejigCrypto

#if canImport(CryptoKit)
  import CryptoKit
  import Foundation
#else
  import WirejigLibcrypto
#endif

/// Makes the records of TLS with ChaCha20-Poly1305, from RFC 8446, 5246 and 7905.
package struct SealedConversation {
  private struct Keys {
    var secret: [UInt8] = []
    var key: [UInt8]
    var vector: [UInt8]
    var number = 0

    init(key: some Collection<UInt8>, vector: some Collection<UInt8>) {
      (self.key, self.vector) = (Array(key), Array(vector))
    }

    init(secret: [UInt8]) {
      self.init(key: expand(secret, "key", 32), vector: expand(secret, "iv", 12))
      self.secret = secret
    }
  }

  package let isTLS13: Bool
  private let clientRandom = [UInt8](1...32)
  private let serverRandom = [UInt8](101...132)
  /// The server's, and the client's.
  private var keys: [Keys] = []

  package init(isTLS13: Bool) { self.isTLS13 = isTLS13 }

  private var secrets: [(label: String, bytes: [UInt8])] {
    let labels = [
      "SERVER_HANDSHAKE_TRAFFIC_SECRET", "CLIENT_HANDSHAKE_TRAFFIC_SECRET",
      "SERVER_TRAFFIC_SECRET_0", "CLIENT_TRAFFIC_SECRET_0",
    ]
    return (isTLS13 ? labels : ["CLIENT_RANDOM"]).enumerated().map { index, label in
      (label, (0..<(isTLS13 ? 32 : 48)).map { UInt8(index * 50 + $0) })
    }
  }

  package var keyLog: String {
    secrets.map { "\($0) \(hexText(clientRandom)) \(hexText($1))\n" }.joined()
  }

  /// Each flight, the client's first.
  package mutating func handshake(suite: Int? = nil) -> [[UInt8]] {
    func message(_ type: UInt8, _ body: [UInt8]) -> [UInt8] { [type] + big(body.count, 3) + body }
    func clear(_ type: UInt8, _ body: [UInt8]) -> [UInt8] {
      [type, 3, 3] + big(body.count, 2) + body
    }
    let number = big(suite ?? (isTLS13 ? 0x1303 : 0xCCAB), 2)
    let hello = clear(22, message(1, join([3, 3], clientRandom, [0, 0, 2], number, [1, 0])))
    let answer = clear(22, message(2, join([3, 3], serverRandom, [0], number, [0])))
    let (change, finished) = (clear(20, [1]), message(20, Array(repeating: 7, count: 12)))
    guard isTLS13 else {
      let seed = utf8("key expansion") + serverRandom + clientRandom
      let links = sequence(first: seed) { [secrets] in
        Hash.sha256.code(of: $0, key: secrets[0].bytes)
      }
      let block = links.dropFirst().prefix(3).flatMap {
        Hash.sha256.code(of: $0 + seed, key: secrets[0].bytes)
      }
      keys = [
        Keys(key: block[32..<64], vector: block[76..<88]),
        Keys(key: block[..<32], vector: block[64..<76]),
      ]
      return [
        hello, answer, change + seal(finished, type: 22, fromClient: true),
        change + seal(finished, type: 22, fromClient: false),
      ]
    }
    keys = secrets[..<2].map { Keys(secret: $0.bytes) }
    defer { keys = secrets[2...].map { Keys(secret: $0.bytes) } }
    return [
      hello, answer + seal(message(8, [0, 0]) + finished, type: 22, fromClient: false),
      change + seal(finished, type: 22, fromClient: true),
    ]
  }

  package mutating func seal(_ content: [UInt8], type: UInt8 = 23, fromClient: Bool) -> [UInt8] {
    let own = keys[fromClient ? 1 : 0]
    keys[fromClient ? 1 : 0].number += 1
    let plain = isTLS13 ? content + [type, 0] : content
    let header = [isTLS13 ? 23 : type, 3, 3] + big(plain.count + 16, 2)
    return header
      + encrypt(
        plain, key: own.key, nonce: zip(own.vector, [0, 0, 0, 0] + big(own.number, 8)).map(^),
        vouchingFor: isTLS13 ? header : join(big(own.number, 8), [type, 3, 3], big(plain.count, 2)))
  }

  /// A KeyUpdate of TLS 1.3.
  package mutating func updateKeys(ofClient: Bool) -> [UInt8] {
    let side = ofClient ? 1 : 0
    defer { if isTLS13 { keys[side] = Keys(secret: expand(keys[side].secret, "traffic upd", 32)) } }
    return seal([24, 0, 0, 1, 0], type: 22, fromClient: ofClient)
  }
}

private func expand(_ secret: [UInt8], _ label: String, _ size: Int) -> [UInt8] {
  let info = join(big(size, 2), big(6 + label.count, 1), utf8("tls13 " + label), [0, 1])
  return Array(Hash.sha256.code(of: info, key: secret).prefix(size))
}

private func encrypt(_ plain: [UInt8], key: [UInt8], nonce: [UInt8], vouchingFor header: [UInt8])
  -> [UInt8]
{
  #if canImport(CryptoKit)
    let box = try? ChaChaPoly.seal(
      plain, using: SymmetricKey(data: key), nonce: .init(data: nonce), authenticating: header)
    return box.map { Array($0.ciphertext + $0.tag) } ?? []
  #else
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }
    var (sealed, tag, written) = (plain, [UInt8](repeating: 0, count: 16), Int32(0))
    EVP_EncryptInit_ex(context, EVP_chacha20_poly1305(), nil, key, nonce)
    EVP_EncryptUpdate(context, nil, &written, header, Int32(header.count))
    EVP_EncryptUpdate(context, &sealed, &written, plain, Int32(plain.count))
    EVP_EncryptFinal_ex(context, &tag, &written)
    EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, 16, &tag)
    return sealed + tag
  #endif
}
