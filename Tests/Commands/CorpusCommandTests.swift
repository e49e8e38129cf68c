import Foundation
import Testing
import WirejigTestSupport

/// The system's own tar and gzip are the judges of the format.
struct CorpusCommandTests {
  private static let files = """
    long=$(printf 'n%.0s' $(seq 90)); mkdir -p in/sub/$long; printf abc >in/a; : >in/empty
    head -c 512 /dev/zero >in/sub/block; printf é >in/sub/$long/$long; printf x >'in/é ü'

    """

  private func shell(_ script: String) throws -> Program.Run {
    try Inputs.withScratchFolder { try Program.shell("set -e\n" + Self.files + script, in: $0) }
  }

  @Test func tarReadsWhatIsPacked() throws {
    let run = try shell(
      "wirejig corpus pack in a.tar.gz; gzip -t a.tar.gz; mkdir out; tar -xzf a.tar.gz -C out; diff -r in out"
    )
    #expect(run.status == 0 && run.output == "packed 5 files into a.tar.gz\n", "\(run)")
  }

  @Test(arguments: ["gnutar", "pax", "ustar"])
  func whatTarPacksIsUnpacked(format: String) throws {
    let run = try shell(
      """
      tar --format=\(format) -czf a.tar.gz -C in . 2>/dev/null || tar --format=gnu -czf a.tar.gz -C in .
      wirejig corpus unpack a.tar.gz out; diff -r in out; wirejig corpus list a.tar.gz | head -2
      """)
    #expect(run.status == 0 && run.output.hasPrefix("unpacked 5 files into out\n  3  "), "\(run)")
  }

  @Test func timesAndModesDoNotChangeTheArchive() throws {
    let run = try shell(
      """
      wirejig corpus pack in a.tar.gz; cp -r in again; touch -t 200102030405 again/a; chmod 700 again/a
      wirejig corpus pack again again/b.tar.gz; wirejig corpus pack again again/b.tar.gz
      cmp a.tar.gz again/b.tar.gz
      """)
    #expect(run.status == 0, "\(run)")
  }

  private static let oldArchive =
    "mkdir old; echo 1 >old/a; wirejig corpus pack old a.tar.gz >/dev/null; cp a.tar.gz copy; rm -r old"

  @Test func packingReplacesTheFileAndNeverWritesIntoIt() throws {
    let run = try shell(
      "\(Self.oldArchive); ln a.tar.gz held; wirejig corpus pack in a.tar.gz >/dev/null; "
        + "cmp held copy && ! cmp -s a.tar.gz copy && ls")
    #expect(run.output == "a.tar.gz\ncopy\nheld\nin\n")
  }

  @Test func aFailedPackLeavesTheOldArchive() throws {
    let run = try shell(
      "\(Self.oldArchive); wirejig corpus pack in a.tar.gz --max-size 1K || cmp a.tar.gz copy")
    #expect(run.status == 0 && run.errors.contains("more than 1024 bytes"))
  }

  @Test(arguments: [
    (
      "cd in/sub; tar -czPf ../../a.tar.gz block ../a; cd ../..", "\"../a\" leads out of the folder"
    ),
    ("tar -czPf a.tar.gz \"$PWD/in/a\"", "leads out of the folder"),
    ("ln -s /tmp in/link; tar -czf a.tar.gz in", "\"in/link\" is a link"),
    ("tar -cf a.tar in/a; tar -rf a.tar in/a; gzip a.tar", "\"in/a\" is used twice"),
    ("tar -czf - in | head -c 150 >a.tar.gz", "ends early"),
    ("tar -cf - in/sub/block | head -c 700 | gzip >a.tar.gz", "ends inside \"in/sub/block\""),
    ("tar -cf - in/a | head -c 1024 | gzip >a.tar.gz", "before its end mark"),
    (
      "tar -cf - in/a in/empty | sed s/empty/Empty/ | gzip >a.tar.gz",
      "offset 1024 has a wrong checksum"
    ),
    ("seq 1000 | gzip >a.tar.gz", "holds no tar file"), ("tar -cf a.tar.gz in", "no gzip file"),
    ("head -c 2000000 /dev/zero >in/big; tar -czf a.tar.gz in", "more than 1048576 bytes"),
    (":", "no such file"),
  ])
  func aBadArchiveIsRefusedWhole(making: String, cause: String) throws {
    let run = try shell(
      "\(making)\nwirejig corpus unpack a.tar.gz out --max-size 1M || { s=$?; test ! -e out; exit $s; }"
    )
    #expect(
      run.status == 2 && run.errors.contains("a.tar.gz") && run.errors.contains(cause), "\(run)")
  }

  @Test func linksInTheFolderAreNotFollowed() throws {
    let run = try shell(
      """
      wirejig corpus pack in a.tar.gz >/dev/null; mkdir out other; printf kept >other/a
      ln -s ../other/a out/a; ln -s ../other out/sub
      wirejig corpus unpack a.tar.gz out || rm out/a
      wirejig corpus unpack a.tar.gz out || { ls other; cat other/a; }
      """)
    #expect(run.output == "a\nkept" && run.errors.contains("out/sub: it is a link"), "\(run)")
  }

  @Test func addTakesAProtocolsMessagesFromACaptureOnce() throws {
    let capture = Program.sample("phone-app.pcap")
    let payloads = try Program.run("validate", "--format", "jsonl", capture).records
      .compactMap { $0["payload"]?.text("hex") }
    let count = Set(payloads).count
    let run = try shell(
      """
      wirejig corpus add cedalo.tar.gz \(capture); wirejig corpus add cedalo.tar.gz \(capture)
      mkdir out; tar -xzf cedalo.tar.gz -C out; for f in out/*; do head -1 $f; done | uniq
      """)
    #expect(count > 1 && count < payloads.count)
    #expect(
      run.output == """
        added \(count) inputs to cedalo.tar.gz, which now has \(count)
        added 0 inputs to cedalo.tar.gz, which now has \(count)
        Cedalo.Message@r5

        """)
  }

  @Test func addSaysWhenThereIsNothingToTake() throws {
    let run = try shell("wirejig corpus add wearable.tar.gz \(Program.sample("phone-app.pcap"))")
    #expect(run.status == 3 && run.errors.contains("--whole"))
    #expect(
      try shell("wirejig corpus add a.tar.gz --whole in/a; tar -xzOf a.tar.gz").output.hasSuffix(
        "\nabc"))
  }
}
