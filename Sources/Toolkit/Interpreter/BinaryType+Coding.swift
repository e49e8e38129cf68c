import WirejigCore
import WirejigSpec

/// The interpreter, for a type that is only part of a message.
extension BinaryType {
  /// Nil unless the bytes are one valid value.
  package func decode(_ bytes: [UInt8]) -> JSONValue? {
    bytes.withUnsafeBytes { buffer in
      var (decoder, input) = (Decoder(detail: .value), ByteReader(buffer))
      let value = try? decoder.read(self, from: &input, Scope([:]))
      return input.isAtEnd && decoder.result.errors.isEmpty ? value : nil
    }
  }

  /// Nil if the type does not allow the value.
  package func encode(_ value: JSONValue, _ scope: Scope = Scope([:]), _ spelling: Spelling = [])
    -> [UInt8]?
  {
    try? ByteWriter.collect { output throws(EncodeError) in
      try output.write(value, as: self, scope, spelling)
    }
  }
}

extension TypeReference {
  /// The whole message, with text as one more binary type.
  package var binaryRoot: BinaryType {
    switch root {
    case .binary(let type): type
    case .json(let type, let syntax): .json(type, syntax)
    }
  }
}
