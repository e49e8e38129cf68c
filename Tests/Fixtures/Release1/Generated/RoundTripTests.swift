import Foundation
import Testing

/// The first release's generator wrote the code beside this file, from specs in Tests/Generated.
/// Users may have checked such code in, so it is never regenerated or edited.
struct RoundTripTests {
  private static let types: [any WireMessage.Type] = [
    Numbers.Widths.self, Numbers.BitOrders.self, Numbers.Varints.self, Numbers.Codes.self,
    Numbers.Floats.self, Numbers.Scales.self, Numbers.Identities.self, Numbers.Growing.self,
    Numbers.Percent.self, Numbers.Lone.self, Numbers.Thirds.self, Numbers.BecomesFlag.self,
    Numbers.Defaults.self, Documents.Colour.self, Documents.Tag.self, Documents.Leaves.self,
    Documents.Digits.self, Documents.Stamp.self, Documents.Presence.self, Documents.Strings.self,
    Documents.Collections.self, Documents.Clause.self, Documents.Scalar.self, Documents.Chain.self,
    Documents.Numbered.self, Documents.Action.self, Documents.Told.self, Documents.Rules.self,
    Documents.Push.self, Documents.Small.self, Documents.Boxed.self, Documents.Lines.self,
    Documents.Form.self, Documents.Reply.self, Documents.Request.self, Frames.Strings.self,
    Frames.Body.self, Frames.TotalLength.self, Frames.Checks.self, Frames.Words.self,
    Frames.Length.self, Frames.NestedVarints.self, Frames.Padded.self, Frames.Conditions.self,
    Frames.Optionals.self, Frames.Lists.self, Frames.Record.self, Frames.Records.self,
    Frames.Nibble.self, Frames.Inner.self, Frames.Outer.self, Frames.Sniffed.self,
    Frames.Header.self, Frames.Note.self, Frames.Mixed.self, Frames.Telling.self,
    Frames.Branches.self, Frames.Reading.self, Frames.Readings.self, Frames.Digits.self,
    Frames.Bounded.self, Frames.Limited.self,
  ]

  /// Each line is a type, a version, `valid` or an error's code, and bytes that the interpreter made.
  @Test func todaysCoreStillServesIt() throws {
    let file = URL(fileURLWithPath: #filePath).deletingLastPathComponent().appendingPathComponent(
      "samples.txt")
    let lines = try String(contentsOf: file, encoding: .utf8).split(separator: "\n").map {
      $0.split(separator: " ")
    }
    for type in Self.types {
      let name = String(reflecting: type).split(separator: ".").suffix(2).joined(separator: ".")
      let samples = lines.filter { $0[0] == name }
      #expect(!samples.isEmpty, "\(name)")
      for sample in samples {
        let digits = sample.dropFirst(3).joined().compactMap(\.hexDigitValue)
        let bytes = stride(from: 0, to: digits.count, by: 2).map {
          UInt8(digits[$0] << 4 | digits[$0 + 1])
        }
        let found = try verdict(on: bytes, as: type, version: sample[1])
        #expect(found == sample[2], "\(sample)")
      }
    }
  }

  private func verdict<Message: WireMessage>(
    on bytes: [UInt8], as type: Message.Type, version name: Substring
  ) throws -> String {
    let version = try #require(Message.Version.allCases.first { $0.description == name })
    let message: Message
    do { message = try Message(decoding: bytes, version: version) } catch {
      return error.code.rawValue
    }
    return try message.encoded(version: version) == bytes ? "valid" : "written differently"
  }
}
