import Testing
import WirejigCore

struct JSONKeyTests {
  /// The index among `keys` of each key in an object.
  private func indices(in text: String, _ keys: JSONKeys) throws -> [Int] {
    try scanning(text.utf8) { input in
      var cursor = try input.beginObject()
      var found: [Int] = []
      while let index = try input.nextKey(in: keys, &cursor) {
        found.append(index)
        try input.skipMember(cursor)
      }
      return found
    }
  }

  private func map(_ text: String) throws -> [String: JSONValue] {
    try scanning(text.utf8) { try $0.map { input, _ throws(DecodeError) in try input.value() } }
  }

  private func object(_ keys: [String]) -> String {
    "{" + keys.map { #""\#($0)": {"k0": 0}"# }.joined(separator: ", ") + "}"
  }

  @Test func declaredKeysAreFoundInAnyOrderLengthAndSpelling() throws {
    let names = (0...20).map { String(repeating: "a", count: $0) }
    #expect(try indices(in: object(names.reversed()), JSONKeys(names)) == (0...20).reversed())
    #expect(
      try indices(in: object([#"\u0062"#, "bb", #"q\""#, "é"]), ["é", "q\"", "b"]) == [2, -1, 1, 0])
  }

  @Test(arguments: [1, 2, 24, 25, 64, 65, 100])
  func aRepeatedKeyIsRefusedAmongAnyNumberOfKeys(_ count: Int) throws {
    let names = (0..<count).map { "k\($0)" }
    #expect(try map(object(names)).count == count)
    #expect(try indices(in: object(names), JSONKeys(names)) == Array(0..<count))
    for repeated in ["k0", "k\(count - 1)", #"\u006b0"#] {
      let text = object(names + [repeated])
      let errors = [
        fault { try map(text) }, fault { try indices(in: text, []) },
        fault { try indices(in: text, JSONKeys(names)) },
      ]
      #expect(errors.allSatisfy { $0?.code == .duplicateKey })
      #expect(errors.allSatisfy { $0?.offset == object(names).utf8.count + 1 })
    }
  }

  @Test func keysThatADictionaryWouldMergeAreRepeats() {
    #expect(fault { try map(object(["\u{E9}", "e\u{301}"])) }?.code == .duplicateKey)
    #expect(fault { try map(object(["\u{212A}", "K"])) }?.code == .duplicateKey)
  }

  @Test func amongManyKeysTheEarliestFaultIsTheOneReported() {
    let start = String(object((0..<30).map { "k\($0)" }).dropLast())
    #expect(fault { try map(start + #", "k3": 1, "x": ?}"#) }?.code == .duplicateKey)
    #expect(fault { try map(start + #", "x": ?, "k3": 1}"#) }?.code == .invalidJSON)
    // The first repeat is a declared key, which is told by its bytes alone.
    let text = object(["e\u{301}", "\u{E9}", "x", "x"])
    #expect(fault { try indices(in: text, ["\u{E9}"]) }?.path == "x")
  }

  @Test func anUntypedObjectKeepsOrderAndRepeats() throws {
    let text = #"{"b":1,"a":2.50,"b":3}"#
    let value = try JSONValue(decoding: text.utf8)
    #expect(value.description == text)
    #expect(value["b"] == 1)
    let reordered = try JSONValue(decoding: #"{"a":25e-1,"b":1,"b":3}"#.utf8)
    #expect(value == reordered && value.hashValue == reordered.hashValue)
    #expect(try value != JSONValue(decoding: #"{"b":3,"a":2.50,"b":1}"#.utf8))
  }

  @Test func everyStrictPrefixOfAStructNeedsMoreBytes() {
    let text = object(["first", "a key that is not declared", "second"])
    for count in 0..<text.count {
      #expect(
        fault { try indices(in: String(text.prefix(count)), ["first", "second"]) }?.code
          == .truncated)
    }
  }

  @Test func aUnionLooksOnlyAtAnObjectsOwnKeys() throws {
    let selector = JSONSelector([
      .init([.object], keys: ["b"]), .init([.object], keys: ["a", "c"]),
    ])
    try scanning(#"{"x": {"b": 0}, "c": 7, "a": null}"#.utf8) { input in
      let index = try selector.select(input)
      #expect(index == 1)
      try input.skipValue()
    }
  }

  @Test func aFaultNamesItsWayThroughMapsAndArrays() {
    let error = fault {
      try scanning(#"{"a.b": [true, 1]}"#.utf8) { input in
        try input.map { input, _ throws(DecodeError) in
          try input.array { input throws(DecodeError) in try input.bool() }
        }
      }
    }
    #expect(
      error?.description
        == #"["a.b"][1] at offset 15: expected true or false, found the number 1 [wrong-type]"#)
  }
}
