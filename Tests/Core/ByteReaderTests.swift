import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct ByteReaderTests {
  @Test(arguments: 0..<8)
  func wideIntegersReadAtAnyAlignment(_ padding: Int) throws {
    let bytes = Array(repeating: 0, count: padding) + hex("0102030405060708 01020304 fffe")
    try reading(bytes) { input in
      try input.skip(padding)
      #expect(try input.integer(UInt64.self, .big) == 0x0102_0304_0506_0708)
      #expect(try input.integer(UInt32.self, .little) == 0x0403_0201)
      #expect(try input.integer(Int16.self, .big) == -2)
      #expect(input.isAtEnd)
    }
  }

  @Test func oddWidthsExtendTheSignOfSignedTypesOnly() throws {
    try reading(hex("feffff feffff 800000000001")) { input throws in
      #expect(try input.integer(Int32.self, byteCount: 3, .little) == -2)
      #expect(try input.integer(UInt32.self, byteCount: 3, .little) == 0xFF_FFFE)
      #expect(try input.integer(Int64.self, byteCount: 6, .big) == -0x7FFF_FFFF_FFFF)
    }
  }

  @Test func bitFieldsAreReadAndSetInPlace() {
    #expect(UInt64(0b1110_0100).bitField(UInt8.self, shift: 2, width: 3) == 1)
    #expect(UInt64(0b1110_0100).bitField(Int8.self, shift: 4, width: 4) == -2)
    #expect(UInt64.max.bitField(UInt64.self, shift: 0, width: 64) == .max)
    var word: UInt64 = 1
    word.setBitField(Int8(-2), shift: 4, width: 4)
    #expect(word == 0xE1)
  }

  @Test(arguments: 0..<20)
  func aSliceOfDataCountsFromItsOwnStart(_ start: Int) {
    let slice = Data(0..<24).dropFirst(start).prefix(3)
    #expect(slice.withRawBytes { Array($0) } == (start..<start + 3).map(UInt8.init))
    let text = Data(Array(repeating: 0x20, count: start) + "[1,x]".utf8).dropFirst(start)
    #expect(fault { try JSONValue(decoding: text) }?.offset == 3)
  }

  @Test func bytesThatAreNotContiguousAreGathered() {
    #expect(([1, 2, 3] as [UInt8]).reversed().withRawBytes { Array($0) } == [3, 2, 1])
  }

  @Test(arguments: [3, -1, .max, .min])
  func noCountReadsPastTheEnd(_ count: Int) throws {
    try reading([1, 2, 3]) { input in
      try input.skip(1)
      #expect(fault { try input.bytes(count: count) }?.code == .truncated)
      #expect(fault { try input.skip(count) }?.offset == 1)
      #expect(fault { try input.narrow(toCount: count) } != nil)
      #expect(fault { try input.narrow(leaving: count) } != nil)
      #expect(Array(input.rest()) == [2, 3])
    }
  }

  @Test func aBufferWithoutAnAddressIsEmpty() throws {
    var input = ByteReader(UnsafeRawBufferPointer(start: nil, count: 0))
    #expect(try input.bytes(count: 0).isEmpty && input.rest().isEmpty)
    #expect(input.peek(at: 0) == nil && input.ahead.peekWord(at: 0) == nil)
    #expect(fault { try input.byte() }?.needsMoreBytes == true)
  }

  @Test func peekingStopsAtTheLimit() throws {
    try reading(Array(1...12)) { input in
      _ = try input.narrow(toCount: 9)
      #expect([-1, 8, 9].map(input.peek) == [nil, 9, nil])
      #expect([-1, 1, 2].map(input.ahead.peekWord) == [nil, 0x0908_0706_0504_0302, nil])
      #expect(Array(input.bytes(from: 7, to: .max)) == [8, 9])
      #expect(Array(input.bytes(from: .min, to: 1)) == [1] && input.bytes(from: 5, to: 2).isEmpty)
    }
  }

  @Test func moreBytesCannotMendAStatedLength() throws {
    try reading([1, 2, 3, 4]) { input in
      let outer = try input.narrow(toCount: 1)
      #expect(fault { try input.integer(UInt16.self, .big) }?.code == .lengthMismatch)
      #expect(fault { try input.widen(to: outer) }?.code == .lengthMismatch)
      try input.skip(1)
      try input.widen(to: outer)
      #expect(fault { try input.skip(4) }?.code == .truncated)
      #expect(fault { try input.expectEnd() }?.code == .trailingBytes)
    }
  }

  @Test func aTrailerIsKeptFromTheBody() throws {
    try reading([1, 2, 3, 4]) { input in
      let outer = try input.narrow(leaving: 1)
      #expect(Array(input.rest()) == [1, 2, 3])
      try input.widen(to: outer)
      #expect(try input.byte() == 4)
    }
  }

  @Test func wrongValuesAreReportedWhereTheyStand() throws {
    try reading(hex("01 02 61c3 cafe")) { input throws in
      try input.skip(2)
      #expect(fault { try input.text(count: 2) }?.offset == 3)
      let error = fault { try input.expect([0xCA, 0xFF]) }
      #expect(error?.description == "offset 4: expected ca ff, found ca fe [wrong-constant]")
    }
  }
}
