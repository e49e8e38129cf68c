import Testing
import WirejigCore
import WirejigTestSupport

/// The fast paths, at the lengths and spellings where they hand over to the general code.
struct ShortcutTests {
  /// Room after a value, without which no shortcut applies.
  private let room = String(repeating: " ", count: 32)

  @Test func numbersOfEveryLengthAreReadAsTheStandardLibraryReadsThem() throws {
    var random = SeededGenerator(seed: 1)
    func digits(_ count: Int) -> String {
      (0..<count).map { _ in "\(random.next() % 10)" }.joined()
    }
    for count in 0..<20 {
      for sign in ["", "-"] {
        let whole = "\(sign)\(random.next() % 9 + 1)\(digits(count))"
        for text in [whole, whole + room] {
          #expect((try? scanning(text.utf8) { try $0.integer(Int64.self) }) == Int64(whole))
        }
        for text in [whole]
          + (1..<20).flatMap({ ["\(whole).\(digits($0))", "\(sign)0.\(digits($0))"] })
        {
          for spaced in [text, text + room] {
            #expect(
              try scanning(spaced.utf8) { try $0.double() }.bitPattern == Double(text)?.bitPattern)
          }
          #expect(try JSONValue(decoding: (text + room).utf8).description == text)
        }
      }
    }
  }

  @Test(arguments: [
    "01", "-01", "00", "01.5", "1.", "1.e3", "-", "-.5", "1e", "1.5e+", "--1", "+1",
  ])
  func aMalformedNumberIsRefusedByEveryReader(_ text: String) {
    let errors = [
      fault { try scanning((text + room).utf8) { try $0.double() } },
      fault { try scanning((text + room).utf8) { try $0.integer(Int.self) } },
      syntaxFault(in: (text + room).utf8, keepsValues: false),
    ]
    #expect(errors.map { $0?.code } == [.invalidJSON, .invalidJSON, .invalidJSON])
  }

  @Test func numbersAreWrittenAsTheStandardLibraryWritesThem() throws {
    let powers = sequence(first: Int64(1)) { $0 < .max / 10 ? $0 * 10 : nil }
    for number in Array(-1100...1100) + powers.flatMap({ [$0 - 1, $0, $0 + 1] }) {
      #expect(written { $0.decimal(number) } == "\(number)")
      guard number < 1_000_000_000 else { continue }
      #expect(try written { try $0.jsonNumber(Double(number)) } == "\(number)")
      for divisor in [10.0, 1000] where number % 10 != 0 {
        #expect(
          try written { try $0.jsonNumber(Double(number) / divisor) }
            == "\(Double(number) / divisor)")
      }
    }
  }

  @Test func shortStringsAreTheStandardLibrarysOwn() throws {
    for count in 0...35 {
      let stem = String("abcdefghijklmnopqrstuvwxyz0123456789".prefix(count))
      for (spelling, end) in [("", ""), (" !#[]\u{7F}", " !#[]\u{7F}"), ("é", "é"), (#"\n"#, "\n")]
      {
        let text = try scanning("\"\(stem)\(spelling)\"\(room)".utf8) { try $0.string() }
        #expect(text == stem + end && text.hashValue == (stem + end).hashValue)
        #expect(Array((text + "z").utf8) == Array("\(stem)\(end)z".utf8))
      }
      for byte: UInt8 in [0, 0x1F, 0x80, 0xFF] {
        let bytes = Array("\"\(stem)".utf8) + [byte] + "\"\(room)".utf8
        #expect(syntaxFault(in: bytes)?.offset == count + 1)
      }
    }
  }

  @Test(arguments: [
    (#"{"t":"b"}"#, 1), (#"{"x":"t","tt":"a","t":"b"}"#, 1), (#"{"x":{"t":"a"},"t":"b"}"#, 1),
    ("{\n  \"x\": [1],\n  \"t\": \"a\"\n}", 0), (#"{"\u0074":"a","t":"b"}"#, 0),
    (#"{"t":"\u0062"}"#, 1), (#"{"t":"seventeen letters"}"#, 2),
    (#"{"t":"seventeenXletters"}"#, nil),
    (#"{"x":01,"t":"a"}"#, nil), (#"{"x":"" "t":"a"}"#, nil), (#"{"x":1},"t":"a""#, nil),
    (#"{"t":1}"#, nil), (#"{"t":"ab"}"#, nil),
  ])
  func aTagIsFoundOnlyAmongAnObjectsOwnWellFormedMembers(_ text: String, index: Int?) {
    let selector = JSONSelector(tagKey: "t", JSONNames([["a"], ["b"], ["seventeen letters"]]))
    Array((text + room).utf8).withUnsafeBytes {
      let found = try? selector.select(JSONScanner($0))
      #expect(found == index)
    }
  }

  @Test func whiteSpaceOfEveryLengthMayStandAroundEachMember() throws {
    func keys(in text: String) throws -> [Int] {
      try scanning(text.utf8) { input in
        var (cursor, keys) = (try input.beginObject(), [Int]())
        while let index = try input.nextKey(in: ["a", "b"], &cursor) {
          keys += [index, try input.integer(Int.self)]
        }
        return keys
      }
    }
    for count in 0...35 {
      for (lead, filler) in [("", " "), ("\n", " "), ("\r\n", " "), ("\n", "\t")] {
        let gap = lead + String(repeating: filler, count: count)
        for end in ["", room] {
          #expect(
            try keys(in: "\(gap){\(gap)\"b\":\(gap)1,\(gap)\"a\":2\(gap)}\(end)") == [1, 1, 0, 2])
          for members in [
            "\"a\":1\(gap)\"b\":2", ",\(gap)\"a\":1", "\"a\":1,\(gap)", "\"a\":1\(gap)\u{B}",
          ] {
            #expect(fault { try keys(in: "{\(members)}\(end)") }?.code == .invalidJSON)
          }
        }
      }
    }
  }

  @Test func jsonTouchesOnlyItsOwnBytesOfABuffer() throws {
    for value in [0, 7, -7, 42, -999, 1000] {
      let text = Array(#"{"a":\#(value),"b":\#(value)"#.utf8)
      for spare in 0...5 {
        var buffer = [UInt8](repeating: 0xEE, count: text.count + spare)
        _ = try buffer.withUnsafeMutableBytes { buffer in
          try ByteWriter.fill(buffer) { output throws(EncodeError) in
            try output.beginObject()
            output.member(#""a":"#)
            try output.jsonNumber(Double(value))
            output.member(#""b":"#)
            try output.jsonNumber(Double(value))
          }
        }
        #expect(buffer == text + repeatElement(0xEE, count: spare))
      }
    }
  }

  @Test func shortCopiesTouchOnlyTheirOwnBytes() throws {
    for count in 0...70 {
      let source = (0..<count).map { UInt8($0 + 1) }
      var buffer = [UInt8](repeating: 0xEE, count: 90)
      let words = (1...8).contains(count) ? source : []
      _ = try buffer.withUnsafeMutableBytes { buffer in
        try ByteWriter.fill(buffer) { output in
          source.withUnsafeBytes { output.fewBytes($0) }
          if !words.isEmpty { output.lowBytes(of: 0x0807_0605_0403_0201, count: count) }
        }
      }
      #expect(buffer == source + words + repeatElement(0xEE, count: 90 - count - words.count))
    }
  }

  @Test(arguments: [
    #"{"ab":1,"a":2}"#, "{\n  \"a\": 1,\r\n\t\"ab\" : 2\n}", #"{"a":1,"a":2}"#,
    #"{"a":1,"\u0061":2}"#,
    #"{,"a":1}"#, #"{"a":1 "ab":2}"#, #"{"a":1,}"#, #"{"a":1,,"ab":2}"#, #"{"a"1}"#,
    #"{"abc":1,"a":}"#,
  ])
  func aSpotterChangesNoKeyAndNoError(_ text: String) {
    func spot(_ key: inout JSONKeyAhead) -> Int {
      if key.take(0, spelled: 0x3A_2261, count: 3) { return 0 }
      return key.take(1, spelled: 0x3A22_6261, count: 4) ? 1 : -1
    }
    func read(_ text: String, spots: Bool) -> (keys: [Int], error: DecodeError?) {
      var keys: [Int] = []
      let error = fault {
        try scanning(text.utf8) { input in
          var cursor = try input.beginObject()
          while let index = try spots
            ? input.nextKey(in: ["a", "ab"], spot: spot, &cursor)
            : input.nextKey(in: ["a", "ab"], &cursor)
          {
            keys.append(index)
            try input.skipMember(cursor)
          }
        }
      }
      return (keys, error)
    }
    let general = read(text, spots: false)
    #expect(read(text + room, spots: false) == general)
    #expect(read(text + room, spots: true) == general)
  }

  @Test(arguments: [1, 2, 3, 8], [ByteOrder.little, .big])
  func plainNumbersAreReadAndRefusedAsAnyListIs(byteCount: Int, order: ByteOrder) {
    func compare<Raw: FixedWidthInteger>(_: Raw.Type, _ bytes: [UInt8], count: Int?) {
      func outcome(_ read: (inout ByteReader) throws -> [Raw]) -> String {
        "\(Result { try reading(bytes) { input in (try read(&input), input.offset) } })"
      }
      let numbers = outcome { input in
        Array(
          try WireNumbers<Raw>(
            parsing: &input, count: count, byteCount: byteCount, isSigned: Raw.isSigned, order))
      }
      let list = outcome { input in
        Array(
          try WireList<Raw>(parsing: &input, until: count.map(ListEnd.count) ?? .limit) {
            input, _ throws(DecodeError) in
            try input.integer(Raw.self, byteCount: byteCount, order)
          })
      }
      #expect(numbers == list)
    }
    var random = SeededGenerator(seed: 2)
    for size in 0...25 {
      for count in [nil, 0, 2, Int.max] {
        compare(Int64.self, random.bytes(count: size), count: count)
        compare(UInt64.self, random.bytes(count: size), count: count)
      }
    }
  }
}
