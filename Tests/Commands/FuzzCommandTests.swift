import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// What needs no libFuzzer. `.ci/fuzz` runs the rest.
struct FuzzCommandTests {
  private static let frame = """
    protocol Probe { byteOrder little }
    binary struct Frame {
      magic: u8 = 0xA5
      length: u8 = size(name)
      name: string
      low: u8 @range(0...100)
      high: u8
      check: u8 = sum(magic...high)
      /// The low mark is not above the high one.
      require low <= high
    }
    """

  @Test func aToolchainWithoutLibFuzzerIsNamed() throws {
    let run = try Inputs.withScratchFolder { folder in
      try Program.shell(
        """
        cat >swiftc <<'END'
        #!/bin/sh
        [ "$1" = -print-target-info ] && exec echo '{"paths": {"runtimeResourcePath": "lib"}}'
        echo "error: unsupported option '-sanitize=fuzzer'"; exit 1
        END
        chmod +x swiftc; PATH=$PWD:$PATH wirejig fuzz \(Program.lamp) --cache cache
        """, in: folder)
    }
    #expect(run.status == 2 && run.errors.contains("lacks libFuzzer"), "\(run)")
  }

  @Test func aMissingCompilerIsNamed() throws {
    let run = try Inputs.withScratchFolder {
      try Program.shell("PATH=$PWD \(Program.url.path) fuzz \(Program.lamp) --cache cache", in: $0)
    }
    #expect(run.status == 2 && run.errors.contains("no working swiftc"), "\(run)")
  }

  @Test func aNearMissBreaksOneRuleAndKeepsTheChecksumRight() throws {
    let rows = try Program.run(
      ["sample", "--spec", "a.wire", "--as", "Probe.Frame", "--invalid", "--format", "jsonl"],
      files: ["a.wire": Self.frame]
    ).records
    let rules = rows.map { "\($0["rule"]?.text("code") ?? "") \($0["rule"]?.text("path") ?? "")" }
    #expect(
      Set(rules).isSuperset(of: [
        "wrong-constant magic", "invalid-utf8 name", "out-of-range low", "broken-rule low",
        "bad-checksum check",
      ]), "\(rules)")
    for (row, rule) in zip(rows, rules) {
      let bytes = hex(row.text("hex"))
      let isSealed = bytes.dropLast().reduce(0, &+) == bytes.last
      let (low, high) = (bytes[bytes.count - 3], bytes[bytes.count - 2])
      switch rule {
      case "wrong-constant magic": #expect(isSealed && bytes[0] != 0xA5)
      case "invalid-utf8 name": #expect(isSealed && Int(bytes[1]) == bytes.count - 5)
      case "broken-rule low": #expect(isSealed && low > high)
      case "bad-checksum check": #expect(!isSealed || Int(bytes[1]) != bytes.count - 5)
      default: break
      }
    }
  }

  @Test(arguments: ["MQTT.Packet@v5", "Wearable.Response@v1", "APNs.Payload", "BLE.ATT"])
  func everyNearMissIsInvalidToValidate(type: String) throws {
    let line = "wirejig sample --as \(type) --invalid --count 12 --seed 3"
    let sample = try Program.shell(line)
    #expect(try sample.output == Program.shell(line).output)
    #expect(sample.output.split(separator: "\n").filter { $0.hasPrefix("# ") }.count == 12)
    let run = try Program.shell(
      "\(line) --format jsonl | sed 's/.*\"hex\":\"\\([0-9a-f]*\\)\".*/\\1/' | wirejig validate --as \(type) --input hex -"
    )
    #expect(run.output.contains("12 messages checked, 12 invalid"), "\(run)")
  }

  @Test func aTypeThatAcceptsEverythingHasNoNearMiss() throws {
    let run = try Program.run(
      ["sample", "--spec", "a.wire", "--as", "Open.Blob", "--invalid"],
      files: ["a.wire": "protocol Open {}\nbinary struct Blob { all: bytes }"])
    #expect(run.status == 1 && run.output.isEmpty && run.errors.contains("no small change"))
  }
}
