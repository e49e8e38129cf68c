extension StringProtocol where SubSequence == Substring {
  /// What follows the first `mark`. The standard library can search only from iOS 16 on.
  package func after(_ mark: String) -> Substring? {
    let bytes = self[...].utf8
    let start = bytes.indices.first {
      bytes[$0] == mark.utf8.first && bytes[$0...].starts(with: mark.utf8)
    }
    return start.map { Substring(bytes[$0...].dropFirst(mark.utf8.count)) }
  }
}
