import WirejigCompiler
import WirejigCore

/// The functions that every binary type, or every JSON type, has.
extension TypeWriter {
  private var access: String { type.parent == nil ? "public " : "" }

  var viewConformance: String {
    let all =
      ["Borrowing"] + (standsAlone ? ["WireView"] : []) + (holdsSecrets ? ["SecretHolder"] : [])
    return ": " + all.map { "WirejigBinary.\($0)" }.joined(separator: ", ")
  }

  var viewInlining: String { type.hasShortParser ? "@inlinable @inline(__always)" : "@inlinable" }

  /// - Parameter tag: Further parameters before `version:`.
  func writeViewParser(tag: String = "") {
    writeMirror()
    let signature =
      "\(viewInlining) \(access)init(parsing input: inout ByteReader\(tag), version: Version\(parameterList()))"
    function(signature, .read)
    // The initializer that `WireView` provides calls the parser in a way that is seldom inlined.
    guard type.parent == nil, !type.parameters.isEmpty || type.hasShortParser else { return }
    if standsAlone, !type.parameters.isEmpty {
      code.gap()
      code.block(
        "@inlinable public init(parsing input: inout ByteReader, version: Version) throws(DecodeError)"
      ) {
        code.line("try self.init(parsing: &input, version: version\(defaultArguments))")
      }
    }
    code.gap()
    code.documentation(["Checks one whole message, with no copy and no allocation."])
    // Marked so, it takes no room in a program that never calls it.
    code.block(
      "@_alwaysEmitIntoClient\(type.hasShortParser ? " @inline(__always)" : "") public init(decoding bytes: UnsafeRawBufferPointer, \(openParameters)) throws(DecodeError)"
    ) {
      code.line("var input = ByteReader(bytes)")
      code.line("try self.init(parsing: &input, version: version\(argumentList))")
      code.line("try input.expectEnd()")
    }
  }

  func writeBinaryWriter() {
    if standsAlone, isSelfDelimiting, layouts.allSatisfy({ $0.sizeLimit != nil }),
      let limit = layouts.compactMap(\.sizeLimit).max()
    {
      code.gap()
      code.line("public static var maximumSize: Int { \(limit) }")
    }
    if standsAlone, isSelfDelimiting, layouts.contains(where: { !$0.delimiter.isEmpty }) {
      function("public static func delimiter(version: Version) -> [UInt8]") {
        ($0?.delimiter ?? []).swiftLiteral
      }
    }
    if standsAlone, isSelfDelimiting, layouts.contains(where: { !$0.syncWord.isEmpty }) {
      function("public static func syncWord(version: Version) -> [UInt8]") {
        ($0?.syncWord ?? []).swiftLiteral
      }
    }
    function(
      "\(access)func write(to output: inout ByteWriter, version: Version\(parameterList()))",
      .write)
    guard type.parent == nil, !type.parameters.isEmpty else { return }
    if standsAlone {
      code.gap()
      code.block(
        "public func write(to output: inout ByteWriter, version: Version) throws(EncodeError)"
      ) {
        code.line("try write(to: &output, version: version\(defaultArguments))")
      }
    }
    let call =
      "{ output throws(EncodeError) in try self.write(to: &output, version: version\(argumentList)) }"
    code.gap()
    code.documentation(["Reads one whole message from `Data`, an array, a slice or a buffer."])
    code.block(
      "public init(decoding bytes: some Collection<UInt8>, \(openParameters)) throws(DecodeError)"
    ) {
      code.block("self = try ByteReader.readWhole(bytes)", parameters: "input throws(DecodeError)")
      {
        code.line("Self(try View(parsing: &input, version: version\(argumentList)))")
      }
    }
    code.gap()
    code.documentation(["The message's bytes."])
    code.block("public func encoded(\(openParameters)) throws(EncodeError) -> [UInt8]") {
      code.line("try ByteWriter.collect \(call)")
    }
    code.gap()
    code.documentation([
      "Writes the message at the start of `buffer`, and returns how many bytes that took."
    ])
    code.block(
      "public func encode(into buffer: UnsafeMutableRawBufferPointer, \(openParameters)) throws(EncodeError) -> Int"
    ) {
      code.line("try ByteWriter.fill(buffer) \(call)")
    }
  }

  private var openParameters: String { versionParameter + parameterList(withDefaults: true) }

  private var defaultArguments: String {
    type.parameters.map {
      ", \(Self.label(of: $0)): \(names.literal($0.defaultValue ?? .null, as: $0.type))"
    }.joined()
  }

  func writeJSONCodec() {
    function(
      "\(access)init(parsing input: inout \(names.core("JSONScanner")), version: Version)", .read)
    function("\(access)func writeJSON(to output: inout ByteWriter, version: Version)", .write)
    guard type.parent == nil else { return }
    if type.format != .json {
      function("public static func textSyntax(version: Version) -> WirejigCore.TextSyntax") {
        tables.syntax($0?.syntax ?? .json, of: type)
      }
    }
    guard layouts.contains(where: { $0.jsonStruct?.marks.isEmpty == false }) else { return }
    function("public static func marks(version: Version) -> [(key: String, value: JSONValue?)]") {
      guard let structure = $0?.jsonStruct else { return "[]" }
      let marks = structure.fields.filter { structure.marks.contains($0.key) }.map { field in
        let value =
          if case .constant(let value) = field.presence { value.swiftLiteral } else { "nil" }
        return "(\(field.key.swiftLiteral), \(value))"
      }
      return "[\(marks.joined(separator: ", "))]"
    }
  }
}
