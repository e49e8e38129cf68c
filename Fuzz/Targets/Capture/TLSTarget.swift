import WirejigCapture
import WirejigCaptureSupport
import WirejigCore
import WirejigHarness

/// An input is a list of steps that this seals, each an action, a size and so many bytes. The lowest bit
/// of the action is set for the client. Only data that was sent may come out, in order, and a gap must
/// cost no more than its own record.
final class TLSTarget: FuzzTarget {
  private enum Action: UInt8, CaseIterable {
    case send, split, drop, update, flip, handshake, inject, log
  }

  private let versions = Readings([("1.3", true), ("1.2", false)])

  var dictionary: [[UInt8]] {
    ["170303", "16030300", "1403030001 01", "08000006 0004 002a 0000"].map(Traffic.bytes)
      + words("CLIENT_RANDOM ")
  }

  func seeds() -> [[UInt8]] {
    versions.seeds { _ in
      Action.allCases.map {
        [$0.rawValue << 1 | 1, 2, 9, 9, 1, 1, 7, $0.rawValue << 1, 1, 5, 0, 1, 8, 1, 1, 6]
      }
    }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    versions.mutate(input, &mutation) { $2.changeBytes($1) }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    var (tls, talk) = (
      SealedConversation(isTLS13: versions[input.label].reading), Conversation(port: 7000)
    )
    var (frames, log, rest) = (talk.handshake(), tls.keyLog, input.content[...])
    func segment(_ bytes: some Collection<UInt8>, _ isClient: Bool) -> [UInt8] {
      isClient ? talk.client(Array(bytes)) : talk.server(Array(bytes))
    }
    frames += tls.handshake().enumerated().map { segment($1, $0 % 2 == 0) }
    var (sent, isMangled) = ([Role: [[UInt8]]](), false)
    for _ in 0..<64 {
      guard let first = rest.popFirst(), let size = rest.popFirst().map(Int.init) else { break }
      let (content, isClient, action) = (
        Array(rest.prefix(size)), first & 1 == 1, Action(rawValue: first >> 1 & 7)
      )
      rest = rest.dropFirst(size)
      isMangled = isMangled || first >> 1 & 7 >= Action.flip.rawValue
      switch action {
      case .send, .split:
        let record = tls.seal(content, fromClient: isClient)
        frames += record.pieces(of: action == .send ? record.count : Int(first >> 4) + 1).map {
          segment($0, isClient)
        }
        if !content.isEmpty { sent[isClient ? .client : .server, default: []].append(content) }
      case .drop: _ = segment(tls.seal(content, fromClient: isClient), isClient)
      case .update: frames.append(segment(tls.updateKeys(ofClient: isClient), isClient))
      case .flip:
        var record = tls.seal(content, fromClient: isClient)
        record[Int(content.first ?? 0) % record.count] ^= 1 << (first >> 5)
        frames.append(segment(record, isClient))
      case .handshake:
        frames.append(segment(tls.seal(content, type: 22, fromClient: isClient), isClient))
      case .inject: frames.append(segment(content, isClient))
      case .log, nil:
        log = String(decoding: content, as: UTF8.self) + log.dropFirst(Int(first >> 4) * 20)
      }
    }
    let file = pcapng(frames, keyLog: log, secretsBefore: input.content.count % frames.count)
    try file.withExactCopy { try checkCapture($0, CaptureOptions()) }
    guard !isMangled else { return }
    // The first bytes may look like another layer, and wait for more.
    let read = Dictionary(grouping: Recording(file).messages) { $0.route?.sender ?? .client }
      .mapValues { $0.flatMap(\.bytes) }
    let mayNest = sent.values.contains { [0x16, .ascii("G")].contains($0[0][0]) }
    try require(
      mayNest || read == sent.mapValues { Array($0.joined()) }, "\(sent) is read as \(read)")
  }
}
