import WirejigCore

/// Lends `body` a reader over the bytes.
func reading<Value>(_ bytes: [UInt8], _ body: (inout ByteReader) throws -> Value) rethrows -> Value
{
  try bytes.withUnsafeBytes { buffer in
    var input = ByteReader(buffer)
    return try body(&input)
  }
}

/// Has `body` read a whole JSON text.
func scanning<Value>(
  _ bytes: some Sequence<UInt8>, keepsValues: Bool = true,
  _ body: (inout JSONScanner) throws -> Value
) throws -> Value {
  try Array(bytes).withUnsafeBytes { buffer in
    var input = JSONScanner(buffer, keepsValues: keepsValues)
    let value = try body(&input)
    try input.expectEnd()
    return value
  }
}

func fault<Value>(_ body: () throws -> Value) -> DecodeError? {
  do { _ = try body() } catch { return error as? DecodeError }
  return nil
}

/// Why the bytes are not JSON, or nil if they are.
func syntaxFault(in bytes: some Sequence<UInt8>, keepsValues: Bool = true) -> DecodeError? {
  fault { try scanning(bytes, keepsValues: keepsValues) { try $0.value() } }
}

func written(_ body: (inout ByteWriter) throws -> Void) rethrows -> String {
  String(decoding: try ByteWriter.collect(body), as: UTF8.self)
}

extension JSONKeys: ExpressibleByArrayLiteral {
  public convenience init(arrayLiteral names: String...) { self.init(names) }
}
