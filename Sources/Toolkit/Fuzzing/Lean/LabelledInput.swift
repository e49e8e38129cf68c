import WirejigBinary

/// An input that says how to read it: a line such as `Wearable.Command@v1`, then the bytes.
/// Labels are names and not numbers, so that a stored corpus outlasts changes to its spec.
package struct LabelledInput {
  package var label: String
  package var content: [UInt8]

  package init(_ label: String, _ content: [UInt8]) {
    (self.label, self.content) = (label, content)
  }

  package init(_ input: UnsafeRawBufferPointer) {
    let line = input.prefix { $0 != .ascii("\n") }
    label = String(decoding: line, as: UTF8.self)
    content = Array(UnsafeRawBufferPointer(rebasing: input.dropFirst(line.count + 1)))
  }

  package init(_ input: [UInt8]) { self = input.withUnsafeBytes(Self.init) }

  package var bytes: [UInt8] {
    ByteWriter.collect { output in
      output.text(label)
      output.byte(.ascii("\n"))
      output.bytes(content)
    }
  }
}

/// The ways in which one target can read an input, by their labels.
package struct Readings<Reading> {
  package let all: [(label: String, reading: Reading)]
  private let indices: [String: Int]

  /// - Precondition: There is at least one.
  package init(_ all: [(label: String, reading: Reading)]) {
    self.all = all
    indices = Dictionary(all.enumerated().map { ($1.label, $0) }) { first, _ in first }
  }

  /// A label that is not known still picks one, always the same, so that no input goes unread.
  package subscript(label: String) -> (label: String, reading: Reading) {
    all[indices[label] ?? label.utf8.reduce(0) { ($0 * 31 + Int($1)) % all.count }]
  }

  /// What `make` gives for each reading, under its label.
  package func seeds(_ make: (Reading) -> [[UInt8]]) -> [[UInt8]] {
    all.flatMap { label, reading in make(reading).map { LabelledInput(label, $0).bytes } }
  }

  /// Changes the content with `change`, and now and then the label.
  package func mutate(
    _ input: [UInt8], _ mutation: inout Mutation,
    _ change: (Reading, [UInt8], inout Mutation) -> [UInt8]
  ) -> [UInt8] {
    let input = LabelledInput(input)
    let (label, reading) =
      (mutation.chooser.oneIn(20) ? mutation.chooser.pick(all) : nil) ?? self[input.label]
    return LabelledInput(label, change(reading, input.content, &mutation)).bytes
  }
}
