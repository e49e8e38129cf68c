extension ArraySlice<UInt8> {
  /// What follows an opening such as `10:15:02`, `[2025-03-01 10:15:02.345]` or `10:15:02.3 ->`.
  var afterTimeOfDay: Text? {
    var rest = self
    func take(_ digits: Int, then mark: String, below limit: Int = .max) -> Bool {
      let run = rest.take(while: \.isDigit)
      return run.count == digits && run.number() ?? limit < limit && rest.take(mark)
    }
    let isBracketed = rest.take("[")
    if rest.dropFirst(4).begins("-") {
      guard take(4, then: "-"), take(2, then: "-"), take(2, then: ""),
        rest.take("T") || rest.take(" ")
      else { return nil }
    }
    guard take(2, then: ":", below: 24), take(2, then: ":", below: 60), take(2, then: "", below: 61)
    else { return nil }
    if rest.take(".") { _ = rest.take(while: \.isDigit) }
    _ = rest.take("Z")
    guard !isBracketed || rest.take("]"), !rest.take(while: \.isBlank).isEmpty else { return nil }
    _ = rest.take("-> ")
    return rest
  }
}
