import Foundation

// Usage: Codecs WORKLOADS [WORD], where WORD picks the rows whose names hold it.
let arguments = CommandLine.arguments.dropFirst()
let races = (Race.mqtt + Race.json + Race.items + Race.ble).filter { race in
  arguments.dropFirst().allSatisfy { race.work.contains($0) }
}

// A busy machine is slow for seconds on end, so each race is run again after all the others.
var best: [[[Double]]] = []
for _ in 0..<8 {
  let pass = try races.map { try $0.measure(workloads: arguments.first ?? ".") }
  best = best.isEmpty ? pass : zip(best, pass).map { zip($0, $1).map { zip($0, $1).map(min) } }
}

print("| Work | Wirejig, ns | Peer | Peer, ns | Times its speed | Target |")
print("| --- | --: | --- | --: | --: | --: |")
for (race, shares) in zip(races, best) {
  let times = shares.map { $0.reduce(0, +) }
  for (peer, time) in zip(race.peers, times.dropFirst()) {
    let ratio = time / times[0]
    let cells = [
      race.work, String(format: times[0] < 100 ? "%.1f" : "%.0f", times[0]), peer.name,
      String(format: time < 100 ? "%.1f" : "%.0f", time), String(format: "%.2f", ratio),
      String(format: "%g", peer.target) + (ratio < peer.target ? ", missed" : ""),
    ]
    print("| \(cells.joined(separator: " | ")) |")
  }
}
