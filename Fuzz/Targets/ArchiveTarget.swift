import WirejigArchive
import WirejigCore
import WirejigHarness

/// An input is an archive, or else the tar file inside one, as mutation ruins what is compressed.
final class ArchiveTarget: FuzzTarget {
  private static let limit = 1 << 16

  var dictionary: [[UInt8]] {
    words("../", "./", "//", " path=", " size=", "ustar  ", "77777777777")
  }

  func seeds() -> [[UInt8]] {
    let long = String(repeating: "folder/", count: 16) + "file"
    let tars = [[], [("a", [1])], [("a/b", []), ("./c", [2, 3])], [(long, [4])]].map(Tar.write)
    return tars + tars.map { Gzip.compress($0) }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    mutation.mix(input) { mutation in
      guard !input.starts(with: Gzip.magic), input.count >= 512 else { return nil }
      if mutation.chooser.oneIn(2), let files = try? Tar.read(input) {
        let parts = ["a", "b", "", ".", "..", "\u{301}", "\0", String(repeating: "n", count: 128)]
        let path = (0...mutation.chooser.number(in: 0...3)).compactMap { _ in
          mutation.chooser.pick(parts)
        }
        return Tar.write(files.suffix(2) + [(path.joined(separator: "/"), [1])])
      }
      // A change inside one field or block, which moves nothing.
      let fields = [0..<24, 124..<136, 156..<157, 257..<265, 345..<360, 0..<160]
      let block = 512 * mutation.chooser.number(in: 0...input.count / 512 - 1)
      guard let field = mutation.chooser.pick(fields) else { return nil }
      let range = block + field.lowerBound..<block + field.upperBound
      var tar = input
      let changed = mutation.changeBytes(Array(tar[range])) + repeatElement(0, count: range.count)
      tar.replaceSubrange(range, with: changed.prefix(range.count))
      return Tar.sealed(tar)
    }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let archive = input.starts(with: Gzip.magic) ? Array(input) : Gzip.compress(input)
    guard let corpus = archive.withExactCopy({ try? Corpus(archive: $0, limit: Self.limit) })
    else { return }
    for (path, _) in corpus.files {
      let parts = path.utf8.split(separator: .ascii("/"), omittingEmptySubsequences: false)
      try require(
        parts.allSatisfy { !["", ".", ".."].contains(String($0)) && !$0.contains(0) },
        "the path \(Wording.quote(path)) is let through")
    }
    try require(corpus.files.map(\.bytes.count).reduce(0, +) <= Self.limit, "the limit is passed")
    try require(try Corpus(archive: corpus.archive) == corpus, "packing changes the files")
  }
}
