import WirejigCompiler
import WirejigCore

extension JSONType {
  /// No value takes more bytes in compact JSON.
  var largestSize: Int {
    var known: [ObjectIdentifier: Double] = [:]
    return Int(min(largestSize(&known), Double(Linear.endless)))
  }

  private func largestSize(_ known: inout [ObjectIdentifier: Double]) -> Double {
    func size(_ json: JSONValue) -> Double { Double(json.description.utf8.count) }
    switch self {
    case .scalar(.bool): return 5
    case .scalar(let scalar):
      let ends = scalar.written.bounds ?? 0...0
      return max(size(ends.lowerBound.json), size(ends.upperBound.json))
    case .spelledBool(let yes, let no): return max(size(.string(yes)), size(.string(no)))
    case .float: return 26
    case .string(let text): return 2 + 6 * Double(text.length.upperBound)
    case .base64(let length): return 2 + 4 * (Double(length.upperBound) / 3).rounded(.up)
    case .hex(let length, _): return 2 + 2 * Double(length.upperBound)
    case .uuid: return 38
    case .date: return 40
    case .dataURI, .any, .object, .map, .byteString, .tagged, .embedded: return .infinity
    case .named where structure?.others != nil: return Double(resolved.sizeLimit ?? .max)
    case .list(_, let length) where length.upperBound == 0: return 2
    case .list(let element, let length):
      return 1 + (element.largestSize(&known) + 1) * Double(length.upperBound)
    case .nullable(let inner): return max(4, inner.largestSize(&known))
    case .quoted(let inner): return 2 + 2 * inner.largestSize(&known)
    case .named(let reference):
      let key = ObjectIdentifier(reference.layout)
      if let size = known[key] { return size }
      // A type that meets itself has no largest value.
      known[key] = .infinity
      var most = 0.0
      switch reference.layout.body {
      case .jsonAlias(let inner): most = inner.largestSize(&known)
      case .enumeration(let enumeration):
        most = enumeration.cases.map { size($0.spellings[0]) }.max() ?? 0
      case .jsonUnion(let union):
        for item in union.cases where item.name != Shape.unknownKey {
          most = max(
            most,
            item.body.largestSize(&known)
              + (union.wrappingKey(of: item).map { size(.string($0)) + 3 } ?? 0))
        }
      default:
        let fields = reference.layout.jsonStruct?.fields ?? []
        most = max(
          2,
          fields.reduce(1) {
            $0 + size(.string($1.key)) + 2 + ($1.constant.map(size) ?? $1.type.largestSize(&known))
          })
      }
      known[key] = min(most, reference.layout.sizeLimit.map(Double.init) ?? .infinity)
      return known[key] ?? most
    }
  }
}
