import WirejigCore

/// A fuzzer's inputs by their relative paths. It is stored as a plain `.tar.gz`.
package struct Corpus: Equatable {
  /// How many bytes an archive may unpack to, tar's headers included.
  package static let defaultLimit = 256 << 20

  private var contents: [String: [UInt8]] = [:]
  private var folders: Set<String> = []

  package init() {}

  /// Each input under the name of its content.
  package init(inputs: some Sequence<[UInt8]>) { for input in inputs { add(input) } }

  /// Checks the whole archive, so that nothing of a bad one is used.
  package init(archive: some Collection<UInt8>, limit: Int = defaultLimit) throws(ArchiveError) {
    guard archive.starts(with: Gzip.magic) else { throw ArchiveError("it is no gzip file") }
    let tar: [UInt8]
    do { tar = try Gzip.decompress(archive, limit: limit) } catch {
      throw ArchiveError(error.description)
    }
    for (path, bytes) in try Tar.read(tar) { try insert(bytes, at: path) }
  }

  /// In the order of their paths' bytes.
  package var files: [Tar.File] {
    contents.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }.map { ($0, $1) }
  }

  package var count: Int { contents.count }

  package var archive: [UInt8] { Gzip.compress(Tar.write(files)) }

  /// Sixteen hex digits that stand for some bytes: their 64-bit FNV-1a hash.
  package static func name(of bytes: some Sequence<UInt8>) -> String {
    var hash: UInt64 = 0xCBF2_9CE4_8422_2325
    for byte in bytes { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
    return withUnsafeBytes(of: hash.bigEndian) { Hex.string($0) }
  }

  /// Adds an input under the name of its content, and never in place of another.
  package mutating func add(_ input: [UInt8]) {
    var name = Self.name(of: input)
    while contents[name] ?? input != input || folders.contains(name) { name += "+" }
    contents[name] = input
  }

  package mutating func insert(_ bytes: [UInt8], at given: String) throws(ArchiveError) {
    let parts = Self.parts(of: given).filter { $0 != "." }
    guard given.utf8.first != .ascii("/"), !parts.contains("..") else {
      throw ArchiveError("\(Wording.quote(given)) leads out of the folder")
    }
    guard !parts.isEmpty, parts.count <= 32, !given.utf8.contains(0),
      parts.allSatisfy({ $0.utf8.count <= 255 })
    else { throw ArchiveError("\(Wording.quote(given)) cannot be the name of a file") }
    let steps = parts.indices.map { parts[...$0].joined(separator: "/") }
    let path = steps[parts.count - 1]
    if let taken = steps.first(where: { contents[$0] != nil }) ?? folders.intersection([path]).first
    {
      throw ArchiveError("the name \(Wording.quote(taken)) is used twice")
    }
    folders.formUnion(steps.dropLast())
    contents[path] = bytes
  }

  /// Splits by bytes, as the file system does: a slash before a combining mark is no `Character`.
  static func parts(of path: String) -> [String] {
    path.utf8.split(separator: .ascii("/")).map { String(decoding: $0, as: UTF8.self) }
  }
}
