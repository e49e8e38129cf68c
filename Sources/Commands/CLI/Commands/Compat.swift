import WirejigCompat
import WirejigCompiler
import WirejigCore
import WirejigReport
import WirejigValidator

enum Compat: Command {
  private static let require = Flag(
    name: "--require", value: "DIRECTION",
    help: "What sets the exit status: full, backward or forward",
    choices: ["full", "backward", "forward"])
  private static let upgrade = Flag(
    name: "--upgrade", value: "PEER",
    help: "Judge moving this peer to NEW while the others stay at OLD")
  private static let against = Flag(
    name: "--against", value: "GIT_REF", help: "Compare each SPEC with its copy at this commit")
  private static let capture = Flag(
    name: "--capture", value: "FILE", help: "Count the packets that each break would hit",
    repeats: true)
  private static let captureFlags: [Flag] = [
    .assume, .bind, .type, .stream, .keyLog, .from, .input, .skip,
  ]

  static let usage = Usage(
    name: "compat", operands: "OLD NEW | PROTOCOL | --against GIT_REF SPEC...",
    summary: "Prove two versions compatible, or show the bytes that break",
    details: """
      Each side is Protocol@version, FILE.wire or FILE.wire@version. Backward means that NEW reads
      all that OLD may write, with the same meaning; forward is the reverse. One protocol or file
      alone gives the matrix of all its versions. The flags after --spec tell how to read a capture.
      Exits with 1 if something breaks, and with 3 if something is undecided.
      """,
    flags: [
      require, upgrade, against, capture, .format(["text", "json", "junit", "github", "html"]),
      .spec,
    ] + captureFlags,
    examples: [
      "wirejig compat Wearable@v1 Wearable@v2",
      "wirejig compat --require backward old/lamp.wire lamp.wire",
      "wirejig compat --upgrade device Wearable@v1 Wearable@v2 --capture btsnoop_hci.log",
      "wirejig compat Cedalo",
      "wirejig compat --against origin/main --format github Specs/",
    ])

  static func run(_ invocation: Invocation, _ console: Console) throws -> ExitStatus {
    if invocation.has(require), invocation.has(upgrade) {
      throw UsageError("--upgrade picks the directions that count, so it cannot go with --require")
    }
    if !invocation.has(capture), let flag = captureFlags.first(where: invocation.has) {
      throw UsageError("\(flag.name) tells how to read a capture, so it needs --capture too")
    }
    if invocation.has(capture), invocation.has(against) || invocation.operands.count != 2 {
      throw UsageError("--capture needs two sides, as in 'wirejig compat OLD NEW --capture FILE'")
    }
    let report: CompatibilityReport
    switch (invocation[against], invocation.operands.count) {
    case (let reference?, 1...): report = try gate(reference, invocation)
    case (_?, _): throw invocation.misuse("name the specs to compare")
    case (nil, 1): report = try matrix(invocation)
    case (nil, 2):
      guard let compared = try pair(invocation, console) else { return .usage }
      report = compared
    default: throw invocation.misuse("name two sides, or one protocol")
    }
    switch invocation.format {
    case "json": report.writeJSON(to: console.output)
    case "junit": report.writeJUnit(to: console.output)
    case "html": report.writeHTML(to: console.output)
    case "github": report.writeAnnotations(to: console.output, path: Files.inRepository)
    default: report.writeText(to: console.output)
    }
    if report.verdict == .compatible { return .fine }
    return report.verdict == .breaking ? .findings : .undecided
  }

  /// - Returns: Nil if a capture cannot be read, which has been reported.
  private static func pair(_ invocation: Invocation, _ console: Console) throws
    -> CompatibilityReport?
  {
    let catalog = try invocation.catalog()
    let (old, new) = (
      try SpecOperand(invocation.operands[0], in: catalog),
      try SpecOperand(invocation.operands[1], in: catalog)
    )
    let result = Compatibility(
      old: old.side(beside: new, role: "OLD"), new: new.side(beside: old, role: "NEW"),
      requirement: try requirement(invocation, for: [old.schema, new.schema]))
    let older = old.changedOlderVersions(in: new, requirement: result.requirement)
    var report = CompatibilityReport(.pair, [result] + older)
    if invocation.has(capture) {
      let (count, known) = (TrafficCount(result), Catalog(old.library))
      for assumption in invocation.all(.assume) { try known.assume(assumption) }
      let run = try ValidationRun(
        known, invocation.validationOptions(in: known), report: count, console: console
      )
      .read(Input.named(invocation.all(capture)))
      guard run.unreadableInputs == 0 else { return nil }
      report = CompatibilityReport(.pair, [count.result] + older)
      report.traffic = (count.seen, count.hit)
      if run.wasInterrupted { report.notes.append("the capture was not read to its end") }
      if count.seen == 0 {
        report.notes.append(
          "no message of \(old.schema.name) was found in the capture; 'wirejig validate' tells what it holds"
        )
      }
    }
    report.notes += [old, new].compactMap(\.assumption)
    return report
  }

  private static func matrix(_ invocation: Invocation) throws -> CompatibilityReport {
    let operand = try SpecOperand(invocation.operands[0], in: invocation.catalog())
    guard operand.version == nil else {
      throw UsageError(
        "name a second side to compare it with, or write \(operand.name) alone for the matrix of all versions"
      )
    }
    let schema = operand.schema
    let comparisons = Compatibility.matrix(
      of: schema, requirement: try requirement(invocation, for: [schema]))
    return CompatibilityReport(.matrix(name: schema.name, versions: schema.versions), comparisons)
  }

  private static func gate(_ reference: String, _ invocation: Invocation) throws
    -> CompatibilityReport
  {
    let histories = try SpecHistory.all(of: invocation.operands, since: reference)
    let wanted = try requirement(invocation, for: histories.compactMap(\.current))
    let comparisons = histories.flatMap { history in
      var requirement = wanted
      if case .upgrade(let peer) = wanted, history.current?.peers.contains(peer) != true {
        requirement = .full
      }
      return Compatibility.gate(
        from: history.earlier, to: history.current, reference: reference, requirement: requirement)
    }
    var report = CompatibilityReport(.gate(reference), comparisons)
    report.notes = histories.filter { $0.earlier == nil }.compactMap(\.current).map {
      "\($0.name) did not exist at \(reference)"
    }
    return report
  }

  private static func requirement(_ invocation: Invocation, for schemas: [Schema])
    throws(UsageError) -> Compatibility.Requirement
  {
    guard let peer = invocation[upgrade] else {
      return invocation[require].flatMap(Direction.init).map { .direction($0) } ?? .full
    }
    let peers = Set(schemas.flatMap(\.peers)).sorted()
    guard !peers.isEmpty else {
      throw UsageError(
        "--upgrade needs to know who sends what; list the peers in the protocol, and mark each message with @from"
      )
    }
    guard peers.contains(peer) else { throw UsageError("there is no peer", peer, among: peers) }
    return .upgrade(peer)
  }
}
