import WirejigCompiler
import WirejigCore

/// What a routine reads or writes. The plan has one routine for JSON, CBOR and protobuf; C has one for each.
enum Medium: String {
  case binary, json, cbor, protobuf
  /// A string that is all of a binary field.
  case word

  /// Forms and envelopes go by way of JSON.
  init(_ syntax: TextSyntax) {
    switch syntax.kind {
    case .json, .form, .envelope: self = .json
    case .cbor: self = .cbor
    case .protobuf: self = .protobuf
    case .word: self = .word
    }
  }

  /// The runtime's function for a job in this medium.
  func primitive(_ job: String) -> String { "wj_\(rawValue)_\(job)" }

  /// The runtime's table of steps for reading it.
  var steps: String { "&wj_\(rawValue)" }

  /// A constant on the wire. Protobuf has none that is the same for every field.
  func spelling(of value: JSONValue) -> [UInt8] {
    if self == .word, case .string(let text) = value { return Array(text.utf8) }
    guard self == .cbor else { return Array(value.description.utf8) }
    return ByteWriter.collect { output in try? output.cbor(value) }
  }

  /// A key on the wire, and any constant after it.
  func spelling(ofKey key: String, _ constant: JSONValue?) -> [UInt8] {
    let member = spelling(of: .object([key: constant ?? 0])).dropFirst()
    return Array(member.dropLast((self == .json ? 1 : 0) + (constant == nil ? 1 : 0)))
  }
}
