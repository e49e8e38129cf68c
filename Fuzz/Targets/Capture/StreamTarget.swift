import WirejigCapture
import WirejigCaptureSupport
import WirejigCompiler
import WirejigCore
import WirejigEngine
import WirejigHarness
import WirejigValidator

/// An input's label names a type, and the rest is a stream of it. Every byte must be in just one
/// record or fill a gap, and with a sync word the pieces that it comes in must not matter.
final class StreamTarget: FuzzTarget {
  private struct Kind {
    let interpreter: Interpreter
    let validator: Validator
  }

  private static let spec = """
    protocol Streams { byteOrder little }
    binary union Body: u8 { text = 1: string, level { percent: u8 @range(0...100) }, ack }
    binary struct Marked { _: u8 = 0xA5, size: u8 = size(body), body: Body, check: u16 = crc16Modbus(size...body) }
    binary struct Summed { size: u8 = size(body), body: Body, check: u8 = xor(size...body) }
    binary struct Bare { size: u16 = size(body), body: Body }
    binary alias Stuffed = Marked @stuffing(slip) @terminator(0xC0) @filler(0xC0)
    json struct Line { on: bool }
    """

  private let parts = Parts()
  private let kinds: Readings<Kind>

  /// - Parameter fixtures: Specs by their files' names. Their types try the skimming of every construct.
  init(fixtures: [String: String]) throws {
    let texts = [("Streams.wire", Self.spec)] + fixtures.sorted { $0.key < $1.key }
    let library = SpecLibrary(texts.map { SourceFile(path: $0, text: $1) }, parent: .builtIn())
    let (catalog, types) = (Catalog(library), library.compileAll().flatMap(\.types))
    kinds = Readings(
      try types.filter { $0.format == .binary || $0.name == "Line" }.compactMap { [parts] named in
        guard let type = try? catalog.choose(named.qualifiedName),
          let interpreter = type.interpreter,
          interpreter.reference.tellsItsEnd
        else { return nil }
        var options = ValidationOptions(type: type)
        (options.isStream, options.capture.input, options.capture.limits.messageSize) = (
          true, .raw, 512
        )
        let kind = Kind(
          interpreter: interpreter, validator: try Validator(catalog, options: options, into: parts)
        )
        return (named.qualifiedName, kind)
      })
  }

  var dictionary: [[UInt8]] {
    words("ok\r\n", "{\"on\":", "}\n") + [[0xA5], [0xC0], [0xDB, 0xDC]]
  }

  func seeds() -> [[UInt8]] {
    kinds.seeds { kind in
      var sampler = Sampler(kind.interpreter, seed: 1)
      let messages = (0..<8).compactMap { _ in sampler.next()?.bytes }.filter { $0.count < 100 }
      return [Array(messages.prefix(4).joined())]
    }
  }

  func mutate(_ input: [UInt8], _ mutation: inout Mutation) -> [UInt8] {
    kinds.mutate(input, &mutation) { _, bytes, mutation in
      mutation.mix(bytes) { bytes + bytes.suffix($0.chooser.number(in: 1...40)) }
    }
  }

  func check(_ input: UnsafeRawBufferPointer) throws {
    let input = LabelledInput(input)
    let (kind, stream) = (kinds[input.label].reading, Array(input.content.prefix(1024)))
    let layout = kind.interpreter.reference.layout
    let fillers =
      kind.interpreter.isJSON
      ? utf8(" \t\r\n\u{1E}\0")
      : (layout.lineEnd ?? layout.delimiter) + [layout.filler].compactMap { $0 }
    let found = try [[stream], stream.unevenPieces].map { pieces in
      parts.all = []
      _ = kind.validator.validate(PieceSource(pieces, isStored: true))
      var end = 0
      for (start, size, _) in parts.all + [(stream.count, 0, true)] {
        try require(
          (end...max(end, stream.count)).contains(start)
            && stream[end..<start].allSatisfy(fillers.contains),
          "the parts \(parts.all) do not make up \(stream.count) bytes")
        end = start + size
      }
      return parts.all.filter(\.isValid).map(\.start)
    }
    try require(
      layout.syncWord.isEmpty || found[0] == found[1],
      "good messages start at \(found[0]), but in pieces at \(found[1])")
  }
}

private final class Parts: RecordSink {
  var all: [(start: Int, size: Int, isValid: Bool)] = []

  func receive(_ record: Record) {
    let verdict = record.verdict
    let junk = verdict.problems.first { $0.code == .junk }?.text.split(separator: " ").compactMap {
      Int($0)
    }.first
    all.append((record.place.number, junk ?? verdict.bytes.count, verdict.status == .valid))
  }

  func note(_ text: String, at place: InputPlace) {}
}
