import Peers

/// One contestant, made ready for one chunk.
struct Trial {
  /// The work that is timed.
  let run: () throws -> Void
  /// Sums up what that work gives.
  let checksum: () throws -> UInt64
}

extension Trial {
  /// Work that makes its checksum as it goes.
  init(_ work: @escaping () throws -> UInt64) {
    self.init(run: { keep(try work()) }, checksum: work)
  }
}

/// Makes the compiler take it that a value is read.
@inline(__always)
func keep<Value>(_ value: consuming Value) { withUnsafeMutablePointer(to: &value) { escape($0) } }

/// Wirejig and its peers on one workload.
struct Race {
  struct Peer {
    let name: String
    /// The least that its time divided by Wirejig's should be.
    let target: Double
    let prepare: (Chunk) throws -> Trial
  }

  struct Disagreement: Error {
    let work: String
    let peer: String
  }

  private static let rounds = 5

  let work: String
  let file: String
  let wirejig: (Chunk) throws -> Trial
  let peers: [Peer]

  /// For Wirejig and then for each peer, what each chunk adds to the nanoseconds of a mean message.
  func measure(workloads folder: String) throws -> [[Double]] {
    let chunks = try Chunk.read("\(folder)/\(file)")
    let count = Double(chunks.reduce(0) { $0 + $1.ends.count })
    var shares = [[Double]](repeating: [], count: 1 + peers.count)
    for chunk in chunks {
      let trials = try [wirejig(chunk)] + peers.map { try $0.prepare(chunk) }
      let expected = try trials[0].checksum()
      for (peer, trial) in zip(peers, trials.dropFirst()) where try trial.checksum() != expected {
        throw Disagreement(work: work, peer: peer.name)
      }
      var best = shares.map { _ in Double.infinity }
      for _ in 0..<Self.rounds {
        for index in trials.indices {
          // The first run brings back into the caches what the other contestants pushed out.
          try trials[index].run()
          best[index] = min(
            best[index], try ContinuousClock().measure(trials[index].run) / .nanoseconds(1))
        }
      }
      for index in shares.indices { shares[index].append(best[index] / count) }
    }
    return shares
  }
}

/// Where encoders write a chunk's messages, end to end.
final class Output {
  let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: 256 << 10, alignment: 64)

  deinit { buffer.deallocate() }

  func rest(from offset: Int) -> UnsafeMutableRawBufferPointer {
    .init(rebasing: buffer[offset...])
  }
}
