import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

struct BindingConditionTests {
  private static let aliases: String =
    "protocol T\n" + "ABCDE".map { "json alias \($0) = any\n" }.joined()

  private let files = [
    "t.wire": aliases + #"""
      if has(header("X-Key")) || has(body("key")) || matches(host, #".*\.t\.test"#) {
        bind http("POST", ".../{lamps|old/bulbs}") { request: A, response: A }
        bind http("POST", ".../lamps") if body("verb") == "find" { request: B, response: B }
        if header("Kind") in ["x", "y"] {
          bind http("POST", ".../lamps") { request: C, response: C }
        }
      }
      bind http("POST", "/a%20b?mode=on+off&id={id}", "text/plain; charset=utf-8") {
        request: D, response: D
      }
      bind http("POST", "/n") if body("n") == "1" && host != "Other.test" { request: E, response: E }
      """#
  ]

  private func types(in input: some Collection<UInt8>, _ files: [String: String]) throws -> String {
    try Program.records(of: Array(input), "--spec", "t.wire", files: files)
      .map { $0.text("message") == "unknown" ? "-" : $0.text("message").dropFirst(2) }.joined()
  }

  @Test func aRequestAndItsResponseGoByTheRequest() throws {
    let keys = (0..<300).map { #""k\#($0)":{"verb":"no"},"# }.joined()
    let cases: [(WebCall, String)] = [
      (WebCall("POST /lamps", [:], "{}"), "--"),
      (WebCall("POST /v1/lamps", ["x-KEY": "1"], "{}"), "AA"),
      (WebCall("POST /old/bulbs", [:], #"{"key":[1]}"#), "AA"),
      (WebCall("POST /lamps", [:], #"{"key":null,"in":{"key":1}}"#), "--"),
      (WebCall("POST http://EU.t.test:8080/lamps", [:], "{}"), "AA"),
      (WebCall("POST http://t.test.example/lamps", [:], "{}"), "--"),
      (WebCall("POST /lamps", [:], #"{\#(keys)"key":1,"v\u0065rb":"fin\u0064"}"#), "BB"),
      (WebCall("POST /lamps", ["X-Key": "1", "Kind": "y"], "[]"), "CC"),
      (WebCall("POST /lamps", ["Kind": "y"], "{}"), "--"),
      (WebCall("POST /a%20b?id=7&x&mode=on%20off", ["Content-Type": "text/plain"], "1"), "DD"),
      (WebCall("POST /a%20b?mode=on%20off", ["Content-Type": "text/plain"], "1"), "--"),
      (WebCall("POST /n", [:], #"{"n":1}"#), "EE"),
      (WebCall("POST http://other.test/n", [:], #"{"n":1}"#), "--"),
    ]
    let (exchanges, expected) = (cases.map(\.0), cases.map(\.1).joined())
    #expect(try types(in: exchanges.archive, files) == expected)
    #expect(try types(in: exchanges.capture, files) == expected)
  }

  @Test func pipelinedResponsesKeepTheirOwnRequests() throws {
    let exchanges = ["find", "add", "find"].map {
      WebCall("POST /lamps", [:], #"{"key":1,"verb":"\#($0)"}"#)
    }
    let turns: [Conversation.Turn] = [
      .client(exchanges.flatMap(\.sent)), .server(exchanges.flatMap(\.received)),
    ]
    #expect(try types(in: Conversation(port: 80, turns).bytes, files) == "BABBAB")
  }

  @Test func aLostBodyLeavesTheResponseUnchecked() throws {
    let har = """
      {"log": {"entries": [{
        "request": {"method": "POST", "url": "https://a.t.test/lamps", "bodySize": 20},
        "response": {"status": 200, "content": {"text": "{}"}}}]}}
      """
    let records = try Program.records(of: har.utf8, "--spec", "t.wire", files: files)
    #expect(records.map { $0["status"] } == ["incomplete", "skipped"])
  }

  @Test func topicsHaveNamesAlternativesAndSuffixes() throws {
    let spec =
      Self.aliases + """
        bind mqtt("lamps/{id}/state") { publish: A }
        bind mqtt(".../state") { publish: B }
        bind mqtt("{us|eu}/dev-{id}/#") { publish: C }
        bind mqtt("+/log") { publish: D }
        """
    let topics = [
      "lamps/7/state", "lamps/7/8/state", "$aws/things/a/state", "a/states", "eu/dev-1/x",
      "eu/dev-/x", "jp/dev-1/x", "a/log", "$SYS/log",
    ]
    let log = topics.map { "\($0) {}\n" }.joined()
    #expect(try types(in: log.utf8, ["t.wire": spec]) == "ABB-C--D-")
  }

  @Test func theFlagTakesTheSame() throws {
    let exchanges = [
      WebCall("POST /us/a", ["Kind": "x=y"], "{}"), WebCall("POST /us/a", [:], "{}"),
      WebCall("GET /b"),
    ]
    let records = try Program.records(
      of: exchanges.archive, "--spec", "t.wire", "--bind", "GET /b=T.B", "--bind",
      #"POST /{us|eu}/a:response if header("kind") == "x=y"=T.A"#, files: ["t.wire": Self.aliases])
    #expect(records.map { $0.text("message").suffix(1) }.joined() == "nAnnnB")
    let wrong = try Program.run("validate", "--bind", "POST /a if kind=APNs.Payload", "-")
    #expect(wrong.status == 2)
  }

  @Test func aFlagIsIdleOnlyIfItsChannelWasNotSeen() throws {
    let flags = ["a/#=T.A", "a/{id}=T.B", "b/#=T.B"].flatMap { ["--bind", $0] }
    let run = try Program.run(
      ["validate", "1.log", "--spec", "t.wire"] + flags,
      files: ["t.wire": Self.aliases, "1.log": "a/1 {}\n"])
    #expect(run.output.contains("'b/#=T.B' matched no") && !run.output.contains("'a/"))
  }

  @Test(arguments: [
    #"mqtt("a/{id/b")"#, #"mqtt("a/.../b")"#, #"mqtt("a/{b|#}/c")"#, #"mqtt("$share/a")"#,
    #"mqtt("a") if has(host)"#, #"http("GET", "/a#b")"#, #"http("GET", "{a|/b}")"#,
    #"http("GET", "/a") if host == "https://a.test""#, #"http("GET", "/a") if has(header("A: b"))"#,
    #"http("GET", "/a?k=1") if query("k") == "2""#, #"http("GET", "/{x|y}")"#,
    #"http("GET", "/a") if body("k") == "x" && matches(body("k"), "[a-c]+")"#,
    #"http("GET", "/a") if has(cookie("a"))"#,
  ])
  func aBindingThatCanMatchNothingDoesNotCompile(channel: String) throws {
    let operation = channel.hasPrefix("mqtt") ? "publish" : "response"
    let spec =
      Self.aliases + """
        bind http("GET", "/{x|y|z}") { response: A }
        bind \(channel) { \(operation): B }
        """
    let run = try Program.run(["check", "t.wire"], files: ["t.wire": spec])
    #expect(run.status == 1 && (run.output + run.errors).contains("[bad-binding]"))
  }

  @Test func listsAndPagesShowConditions() throws {
    let list = try Program.run(["list", "--spec", "t.wire", "T"], files: files).output
    #expect(list.contains(#"has(header("x-key")) || has(body("key")) || matches(host, "#))
    #expect(list.contains(#"if body("verb") == "find""#))
    let page = try Inputs.withScratchFolder { folder in
      let spec = Array(files.values.joined().utf8)
      _ = try Program.run("generate", "markdown", "-", "--output", folder.path, input: spec)
      return try String(contentsOf: folder.appendingPathComponent("T.md"), encoding: .utf8)
    }
    #expect(page.contains(#"` and `header("kind") in ["x", "y"]`:"#))
    #expect(page.contains(#"| `body("verb") == "find"` |"#))
  }
}
