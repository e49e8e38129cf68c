import WirejigCore
import WirejigEngine

/// Takes the hidden bytes out of all that was made from them.
extension Concealment {
  func masking(_ verdict: Verdict) -> Verdict {
    var verdict = verdict
    verdict.problems = verdict.problems.map(masking)
    // Another version may find a secret anywhere. Of an MQTT packet, only a length is told.
    guard verdict.type.packetVersion == nil, isWary || hidesAny(of: bytes.indices) else {
      return verdict
    }
    for index in verdict.alternatives.indices where verdict.alternatives[index].reading != nil {
      verdict.alternatives[index].reading = Explanation.mask
    }
    return verdict
  }

  /// A secret becomes one span, as the names of its parts may be secret too.
  func masking(_ spans: [FieldSpan]) -> [FieldSpan] {
    var inSecrets = OffsetSet(count: bytes.count)
    for secret in secrets { inSecrets.insert(secret.bytes) }
    let sharedBytes = Set(spans.filter { $0.isSecret && $0.bits != nil }.map(\.bytes))
    var shown: [FieldSpan] = []
    for var span in spans {
      if span.bits != nil, !span.isSecret, sharedBytes.contains(span.bytes) {
        span.word &= span.bits.map { (UInt64.max >> (64 - $0.count)) << $0.lowerBound } ?? 0
      } else if inSecrets.contains(span.bytes.lowerBound) && !span.bytes.isEmpty {
        continue
      } else if span.isSecret && span.bytes.isEmpty {
        continue
      } else if hidesAny(of: span.bytes) {
        (span.value, span.word, span.isSecret) = (.null, 0, true)
        if span.content == .unknown, hidesKey(before: span) { span.path = Explanation.mask }
      }
      shown.append(span)
    }
    for secret in secrets where !secret.bytes.isEmpty {
      var span = FieldSpan(path: secret.path, bytes: secret.bytes)
      span.isSecret = true
      shown.append(span)
    }
    return shown.sorted { $0.bytes.lowerBound < $1.bytes.lowerBound }
  }

  /// In a form, a damaged pair is all key.
  private func hidesKey(before span: FieldSpan) -> Bool {
    mutedOffsets.contains(span.bytes.lowerBound) || hides(span.bytes.lowerBound - 1)
  }

  private func masking(_ problem: Problem) -> Problem {
    var problem = problem
    let offset = problem.offset ?? -1
    let namesKey = Self.codesThatNameKeys.contains(problem.code)
    // A case of a JSON union adds no step to a path, so its path tells nothing.
    let secret = secrets.first {
      $0.encloses(path: problem.path)
        && ($0.bytes.lowerBound...$0.bytes.upperBound).contains(offset)
        || !$0.path.isEmpty && $0.encloses(path: problem.path) && offset >= $0.bytes.lowerBound
    }
    if isWary, hides(min(offset, bytes.count - 1)) { problem.path = declaredPart(of: problem.path) }
    guard secret != nil || hides(offset) || mutedOffsets.contains(offset) && !namesKey else {
      return problem
    }
    // One byte of a binary message that is no known secret, such as a reason code, tells nothing.
    if secret == nil, !isAbridged, isAllBinary, Self.findsOneByte(problem.text) { return problem }
    if let secret {
      problem.path = secret.path
    } else if namesKey || isAbridged {
      problem.path = ""
    }
    // What a repeated secret should have been is the secret.
    problem.text =
      secret != nil && problem.code == .wrongConstant
      ? "a masked value has a fault" : Self.withoutQuotation(problem)
    return problem
  }

  /// Up to the first step that comes from the message, and not from the spec.
  private func declaredPart(of path: String) -> String {
    path.split(separator: ".").prefix { step in
      let name = step.prefix { $0 != "[" }
      return (name.isEmpty || declared.contains(String(name))) && !step.contains("\"")
    }.joined(separator: ".")
  }

  private static let codesThatNameKeys: [ErrorCode] = [
    .undeclaredKey, .misplacedKey, .duplicateKey, .forbiddenKey,
  ]
  private static let codesThatQuoteNothing: [ErrorCode] = [
    .truncated, .trailingBytes, .lengthMismatch, .missingField, .brokenRule, .tooLarge, .tooDeep,
    .nullValue,
  ]

  private static func findsOneByte(_ text: String) -> Bool {
    guard let start = text.offset(of: ", found ") else { return false }
    let found = String(decoding: text.utf8.dropFirst(start + ", found ".utf8.count), as: UTF8.self)
    return (found.hasPrefix("0x") ? UInt8(found.dropFirst(2), radix: 16) : UInt8(found)) != nil
  }

  /// Keeps only wordings that are known to come from the spec.
  private static func withoutQuotation(_ problem: Problem) -> String {
    let text = problem.text
    if text.hasPrefix("inside the string: ") { return "the JSON in this string has a fault" }
    if problem.code == .badChecksum { return "the checksum does not match the bytes" }
    if codesThatQuoteNothing.contains(problem.code) { return text }
    guard text.hasPrefix("expected "), let found = text.offset(of: ", found ") else {
      return codesThatNameKeys.contains(problem.code)
        ? "a masked key does not belong here" : "a masked value has a fault"
    }
    let expected = String(decoding: text.utf8.prefix(found), as: UTF8.self)
    let isLength = problem.code == .outOfRange && expected.hasSuffix(" bytes")
    return isLength ? text : "\(expected), found \(Explanation.mask)"
  }
}

extension String {
  /// Where a phrase first stands, in bytes.
  fileprivate func offset(of phrase: String) -> Int? {
    let bytes = Array(utf8)
    return bytes.indices.first { bytes[$0...].starts(with: phrase.utf8) }
  }
}
