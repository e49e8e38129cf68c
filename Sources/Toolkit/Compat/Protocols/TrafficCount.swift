import WirejigCapture
import WirejigCompiler
import WirejigCore
import WirejigValidator

/// Counts the packets of a capture that run into each finding.
package final class TrafficCount: RecordSink {
  package private(set) var result: Compatibility
  /// The messages of the protocol in the capture, and how many of them a break that counts hits.
  package private(set) var (seen, hit) = (0, 0)

  package init(_ result: Compatibility) {
    self.result = result
    for index in result.findings.indices where result.findings[index].origin != nil {
      self.result.findings[index].packets = 0
    }
  }

  package func receive(_ record: Record) {
    for layer in [record.verdict] + record.payloads
    where layer.status == .valid || layer.status == .invalid {
      guard layer.type.protocolName == result.old.schema.name else { continue }
      seen += 1
      if count(Array(layer.bytes), of: layer.type) { hit += 1 }
    }
  }

  package func note(_ text: String, at place: InputPlace) {}

  /// A packet counts for each side that could have written it, unless its version is known.
  private func count(_ bytes: [UInt8], of type: MessageType) -> Bool {
    var (isHit, replays) = (false, [Direction: Replay?]())
    for (index, finding) in result.findings.enumerated() {
      guard let (pair, doubts, all) = finding.origin, let name = type.reference?.type.name,
        [pair.writer, pair.reader].contains(where: { $0.type.name == name }),
        ![.seen, .inferred, .given].contains(type.basis) || type.version == pair.writer.versionName
      else { continue }
      let known = replays[finding.direction] ?? Replay(bytes, pair)
      replays[finding.direction] = known
      guard let replay = known else { continue }
      isHit = isHit || !replay.harms.isEmpty && result.counts(finding)
      let runsIntoIt =
        doubts.isEmpty
        || doubts.contains { doubt in
          doubt.evidence == .none
            ? doubt.site.route.value(in: replay.written) != nil
            : replay.harm(of: doubt, among: all) != nil
        }
      guard runsIntoIt else { continue }
      result.findings[index].packets? += 1
      isHit = isHit || finding.kind != .review && result.counts(finding)
    }
    return isHit
  }
}
