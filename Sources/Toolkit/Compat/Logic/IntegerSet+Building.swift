import WirejigCompiler

extension IntegerSet {
  static var bool: Self { Self([0...1]) }
  static var empty: Self { Self([]) }
  static var everything: Self { Self([WideInteger(Int64.min)...WideInteger(UInt64.max)]) }

  init(_ range: ClosedRange<Int>) {
    self.init([WideInteger(range.lowerBound)...WideInteger(range.upperBound)])
  }

  /// The lengths in a range that may have no end.
  init(length: ClosedRange<Int>) { self.init(length.clamped(to: 0...Linear.endless)) }

  /// The same between any bounds at all.
  init(lengths bounds: ClosedRange<Double>) {
    let ends = bounds.clamped(to: 0...Double(Linear.endless))
    self.init(Int(ends.lowerBound)...Int(ends.upperBound))
  }

  init(from lowest: WideInteger) { self.init([lowest...WideInteger(UInt64.max)]) }

  init(through highest: WideInteger) {
    self.init(highest < WideInteger(Int64.min) ? [] : [WideInteger(Int64.min)...highest])
  }

  init(each values: some Sequence<WideInteger>) { self.init(values.map { $0...$0 }) }

  /// The member nearest to a number.
  func nearest(to target: WideInteger) -> WideInteger? {
    if contains(target) { return target }
    return ranges.first { $0.lowerBound > target }?.lowerBound ?? bounds?.upperBound
  }

  /// Nil if there are more than `limit`.
  func members(atMost limit: Int) -> [WideInteger]? {
    var members: [WideInteger] = []
    for range in ranges {
      members.append(range.lowerBound)
      while let last = members.last, last < range.upperBound, members.count <= limit {
        members.append(last.next)
      }
      guard members.count <= limit else { return nil }
    }
    return members
  }
}
