import Glibc
import WirejigCore

// With `--list`, names the types. Otherwise reads their samples, as `wirejig sample --format jsonl`
// prints them, and fails if a view or an encoder allocates.
if CommandLine.arguments.contains("--list") {
  for subject in Subject.all { print(subject.name) }
  exit(0)
}

var samples: [String: [[UInt8]]] = [:]
while let line = readLine() {
  let record = try JSONValue(decoding: line.utf8)
  guard case .string(let type) = record["message"], case .string(let version) = record["version"],
    case .string(let hex) = record["hex"]
  else { continue }
  let digits = hex.compactMap(\.hexDigitValue)
  let bytes = stride(from: 0, to: digits.count, by: 2).map {
    UInt8(digits[$0] << 4 | digits[$0 + 1])
  }
  samples["\(type)@\(version)", default: []].append(bytes)
}

var faults: [String] = []
let canary = try allocations { _ = try JSONValue(decoding: "[[1]]".utf8) }
if canary == 0 { faults.append("the counter misses allocations") }
for subject in Subject.all {
  if samples[subject.name] == nil { faults.append("\(subject.name) has no samples") }
  for bytes in samples[subject.name] ?? [] {
    for (work, count) in try bytes.withUnsafeBytes(subject.count) where count > 0 {
      let start = bytes.prefix(60).map { String(0x100 + Int($0), radix: 16).dropFirst() }.joined()
      faults.append("\(subject.name): \(work) allocates \(count) times for \(start)")
    }
  }
}
for fault in faults { print(fault) }
guard faults.isEmpty else { exit(1) }
print(
  "No allocations for \(samples.values.joined().count) samples of \(Subject.all.count) types and versions."
)
