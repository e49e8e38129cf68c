import WirejigCore

/// Counts records along an axis in a bounded number of bins, which widen as the axis grows.
struct Timeline {
  private struct Bin {
    var (all, warned, invalid) = (0, 0, 0)
  }

  private static let mostBins: Int64 = 160

  private var bins: [Int64: Bin] = [:]
  private var bounds: ClosedRange<Int64>?
  /// A bin is 2 to this power wide.
  private var shift: Int64 = 0

  /// Whether its records differ in their positions.
  var hasExtent: Bool { bounds.map { $0.lowerBound < $0.upperBound } ?? false }

  mutating func add(_ standing: Standing, at position: Int64) {
    let (low, high) = (
      min(position, bounds?.lowerBound ?? position), max(position, bounds?.upperBound ?? position)
    )
    bounds = low...high
    while high >> shift - low >> shift >= Self.mostBins {
      shift += 1
      bins = Dictionary(bins.map { ($0.key >> 1, $0.value) }) {
        Bin(all: $0.all + $1.all, warned: $0.warned + $1.warned, invalid: $0.invalid + $1.invalid)
      }
    }
    var bin = bins[position >> shift] ?? Bin()
    bin.all += 1
    if standing == .invalid { bin.invalid += 1 }
    if standing == .warned || standing == .incomplete { bin.warned += 1 }
    bins[position >> shift] = bin
  }

  var json: JSONObject {
    guard let bounds else { return ["bins": []] }
    let indices = bounds.lowerBound >> shift...bounds.upperBound >> shift
    let counts = indices.map { index -> JSONValue in
      let bin = bins[index] ?? Bin()
      return [.integer(bin.all), .integer(bin.warned), .integer(bin.invalid)]
    }
    return [
      "first": .integer(bounds.lowerBound), "last": .integer(bounds.upperBound),
      "start": .integer(indices.lowerBound << shift), "width": .integer(Int64(1) << shift),
      "bins": .array(counts),
    ]
  }
}
