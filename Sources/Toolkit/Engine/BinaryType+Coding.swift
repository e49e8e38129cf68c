import WirejigCompiler
import WirejigCore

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

extension IntegerType {
  /// The bits that stand for a raw integer. Those above its width mean nothing.
  package func bits(of raw: WideInteger) -> UInt64 {
    switch code {
    case .plain: raw.bitPattern
    case .bcd: BCD.bits(of: raw.magnitude)
    case .signMagnitude: SignMagnitude.bits(of: Int64(bitPattern: raw.bitPattern), width: kind.bits)
    }
  }

  /// Nil if the code has no such bits.
  package func raw(ofBits bits: UInt64) -> WideInteger? {
    var input = ByteReader(UnsafeRawBufferPointer(start: nil, count: 0))
    return try? input.raw(self, .bits(shift: 0), group: (bits, 0))
  }
}
