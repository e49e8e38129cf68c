import WirejigArchive
import WirejigCore
import WirejigValidator

enum CorpusCommand: Command {
  private static let whole = Flag(name: "--whole", help: "With add, store each file as it is")
  private static let maxSize = Flag(
    name: "--max-size", value: "SIZE", help: "The most that an archive may unpack to (256M)")

  static let usage = Usage(
    name: "corpus", operands: "pack|unpack|list|add ...",
    summary: "Manage the .tar.gz archives that hold a fuzzer's inputs",
    details: """
        pack FOLDER ARCHIVE     Replace the archive with the folder's files
        unpack ARCHIVE FOLDER   Write the archive's files into the folder
        list ARCHIVE            Show each file's size and name
        add ARCHIVE FILE...     Add the messages of captures or pasted text as seeds

      add reads what validate reads. An archive that is named after a protocol, such as
      lamp.tar.gz, takes only that protocol's messages. What reports would mask is stored as a filler.
      """,
    flags: [
      whole, maxSize, .spec, .assume, .bind, .type, .stream, .keyLog, .from, .parameter, .input,
      .skip, .showSecrets,
    ],
    examples: [
      "wirejig corpus add Corpus/cedalo.tar.gz trace.pcap",
      "wirejig corpus unpack Corpus/mqtt.tar.gz inputs",
      "wirejig corpus pack inputs Corpus/mqtt.tar.gz",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    let limit = try invocation.number(maxSize) ?? Corpus.defaultLimit
    let paths = Array(invocation.operands.dropFirst())
    switch (invocation.operands.first, paths.count) {
    case ("pack", 2):
      // Either order is plain from which of the two is a folder.
      let (folder, archive) =
        Disk.exists(paths[1] + "/.") ? (paths[1], paths[0]) : (paths[0], paths[1])
      let corpus = try Corpus(folder: folder, without: archive, limit: limit)
      // Finder leaves a hidden file in an emptied folder.
      guard corpus.files.contains(where: { !("/" + $0.path).contains("/.") }) else {
        throw UsageError("\(folder) holds no files, so nothing was packed")
      }
      try claim(archive, limit: limit)
      try corpus.save(to: archive, limit: limit)
      console.output.line("packed \(Wording.count(corpus.count, "file")) into \(archive)")
    case ("unpack", 2):
      let corpus = try Corpus(contentsOf: paths[0], limit: limit)
      try corpus.unpack(into: paths[1])
      console.output.line("unpacked \(Wording.count(corpus.count, "file")) into \(paths[1])")
    case ("list", 1):
      let files = try Corpus(contentsOf: paths[0], limit: limit).files
      console.output.table(files.map { ["\($0.bytes.count)", $0.path] })
    case ("add", 2...):
      return try add(Array(paths.dropFirst()), to: paths[0], limit: limit, invocation, console)
    case (let verb?, _):
      guard let operands = operands[verb] else {
        throw UsageError("corpus cannot", verb, among: operands.keys.sorted())
      }
      throw UsageError("usage: wirejig corpus \(verb) \(operands)")
    case (nil, _): throw invocation.misuse("say what to do")
    }
    return .fine
  }

  private static let operands = [
    "pack": "FOLDER ARCHIVE", "unpack": "ARCHIVE FOLDER", "list": "ARCHIVE",
    "add": "ARCHIVE FILE...",
  ]

  /// Waits for other runs that write it, and makes sure that it is no one else's work.
  private static func claim(_ archive: String, limit: Int) throws {
    try Disk.lockFolder(of: archive)
    guard Disk.exists(archive),
      !Corpus.wasSaved(at: archive, limit: max(limit, Corpus.defaultLimit))
    else { return }
    throw UsageError(
      "\(archive) is no corpus that wirejig packed; remove it, or choose another name")
  }

  private static func add(
    _ paths: [String], to archive: String, limit: Int, _ invocation: Invocation, _ console: Console
  ) throws -> ExitStatus {
    let inputs = Input.named(paths)
    let found =
      invocation.has(whole)
      ? Set(try inputs.map { try Disk.read($0.name == "-" ? "/dev/stdin" : $0.name, limit: limit) })
      : try SeedCollector.seeds(in: inputs, for: archive, invocation, console)
    guard !found.isEmpty else {
      console.complain(
        "found no message for \(archive); name their type with --as or --bind, or add the file with --whole"
      )
      return .undecided
    }
    try claim(archive, limit: limit)
    var corpus = Disk.exists(archive) ? try Corpus(contentsOf: archive, limit: limit) : Corpus()
    let new = found.subtracting(corpus.files.map(\.bytes))
    for input in new.sorted(by: { $0.lexicographicallyPrecedes($1) }) { corpus.add(input) }
    if !new.isEmpty { try corpus.save(to: archive, limit: limit) }
    console.output.line(
      "added \(Wording.count(new.count, "input")) to \(archive), which now has \(corpus.count)")
    return .fine
  }
}
