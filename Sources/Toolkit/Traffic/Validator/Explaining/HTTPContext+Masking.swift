import WirejigCapture
import WirejigCore

extension HTTPContext {
  /// The target with a mask for its query, and for each segment that may be a token or an ID.
  ///
  /// From where its binding's path starts, only that path's own words are shown. Before that, and
  /// where there is no binding, so are segments that read as words.
  var maskedTarget: String? {
    guard let target, let path else { return nil }
    let known = Set((traits.pathPattern ?? "").split { "/|{}?".contains($0) })
    var isInPattern = false
    let shown = path.split(separator: "/", omittingEmptySubsequences: false).map { segment in
      if known.contains(segment) { isInPattern = true }
      let isPlain =
        isInPattern ? segment.isEmpty || known.contains(segment) : Self.isName(segment.utf8)
      return isPlain ? String(segment) : Explanation.mask
    }
    return shown.joined(separator: "/") + (target == path ? "" : "?" + Explanation.mask)
  }

  /// Words, as in `thing-if`, `GameScore` and `oauth2`, or something too short to be secret.
  private static func isName(_ segment: some Collection<UInt8>) -> Bool {
    guard segment.count > 3 else { return true }
    guard segment.count <= 24 else { return false }
    return segment.split { "-_.".utf8.contains($0) }.allSatisfy { word in
      let letters = word.prefix(while: \.isLetter)
      let rest = word.dropFirst(letters.count)
      let afterCapitals = letters.split(omittingEmptySubsequences: false) { $0 < .ascii("a") }
      return !letters.isEmpty && afterCapitals.dropFirst().allSatisfy { $0.count >= 2 }
        && rest.count <= 1 && rest.allSatisfy(\.isDigit)
    }
  }
}
