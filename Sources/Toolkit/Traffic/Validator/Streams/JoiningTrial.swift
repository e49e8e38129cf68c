import WirejigCapture
import WirejigCore

/// Joins invalid messages on the side, to see whether their channel is a stream.
final class JoiningTrial {
  private struct Score {
    let type: MessageType
    var bytes = 0
    var goodBytes = 0
    var messages = 0
    var spansPieces = false
  }

  /// It bounds the work, and is plenty to tell by.
  private var allowance = 1 << 18
  private var scores: [Int: Score] = [:]
  private lazy var streams = StreamTable(limits: CaptureLimits()) { [unowned self] part, source in
    guard case .message = part.kind,
      (try? source.type.judge(from: source.sender)?.good(part.bytes))?.size == part.bytes.count
    else { return }
    scores[source.type.index]?.goodBytes += part.bytes.count
    scores[source.type.index]?.messages += 1
    if part.frames.count > 1 { scores[source.type.index]?.spansPieces = true }
  }

  func add(
    _ verdict: Verdict, of message: CapturedMessage, on channel: Channel?, from sender: Role?
  ) {
    guard allowance > 0, verdict.status == .invalid, !verdict.bytes.isEmpty else { return }
    if case .http = channel { return }
    let isWrongSize = verdict.problems.contains {
      [.truncated, .trailingBytes, .lengthMismatch].contains($0.code)
    }
    guard isWrongSize || streams.has(message, on: channel, from: sender),
      verdict.type.reference?.tellsItsEnd == true
    else { return }
    let bytes = verdict.bytes.upTo(allowance)
    allowance -= bytes.count + 16
    scores[verdict.type.index, default: Score(type: verdict.type)].bytes += bytes.count
    _ = streams.append(bytes, as: verdict.type, of: message, on: channel, from: sender)
  }

  /// The names of the types whose messages joining has mended.
  func finish() -> [String] {
    streams.endAll(.gap)
    return scores.values.filter { score in
      guard let judge = score.type.judge(from: nil) else { return false }
      // Any bytes can be cut into messages of one size, and most into some that only have a length.
      let isChecked =
        !judge.isUnmarked || score.type.interpreter?.isJSON == true || judge.hasChecksum
      guard isChecked else {
        return score.messages >= 2 && score.goodBytes * 10 >= score.bytes * 9
          && score.type.reference?.layout.extent.isFixed == false
      }
      return (score.messages >= 2 || score.spansPieces) && score.goodBytes * 4 >= score.bytes
    }.map(\.type.name).sorted()
  }
}
