import Testing
import WirejigCore

/// The attributes that say an unknown key or value is no news.
struct ExpectedKeyTests {
  private let spec = """
    protocol T
    enum Code: u8 @open(quiet) { a }
    enum Name: string @open(quiet) { a }
    enum Loud: string @open { a }
    json struct Inner { x: u8?, y: u8? }
    json struct M @expect("x", "own") { inner: Inner?, code: Code?, name: Name?, loud: Loud? }
    """

  @Test func onlyWhatIsNotExpectedGetsAWarning() throws {
    let lines = [
      #"{"x":1,"own":2}"#, #"{"code":9,"name":"z"}"#, #"{"y":1}"#, #"{"z":1}"#, #"{"loud":"z"}"#,
    ]
    let records = try Program.records(
      of: lines.joined(separator: "\n").utf8, "--spec", "t.wire", "--as", "T.M",
      files: ["t.wire": spec])
    let codes = records.map { $0.problems.map { $0.text("code") } }
    #expect(codes == [[], [], ["misplaced-key"], ["undeclared-key"], ["unknown-value"]])
    #expect(records[1]["value"] == ["code": ["$unknown": 9], "name": ["$unknown": "z"]])
  }
}
