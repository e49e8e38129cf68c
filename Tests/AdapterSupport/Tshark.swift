import Foundation
import Testing
import WirejigCore
import WirejigProcesses
import WirejigTestSupport

/// What tshark shows of one frame.
package struct Dissection: Sendable {
  package struct Item: Sendable {
    package let name: String
    package let label: String
    package let value: String
    package let bytes: Range<Int>
  }

  package var items: [Item] = []

  package func labels(ending suffix: String) -> [String] {
    items.filter { $0.name.hasSuffix(suffix) }.map(\.label)
  }

  package var errors: [String] { labels(ending: ".wirejig.invalid") }
  package var warnings: [String] { labels(ending: ".wirejig.warning") }
}

extension Dissection.Item {
  /// Whether it has a value of a report. Wireshark rounds a float, and respells what cannot be printed.
  package func shows(_ expected: JSONValue) -> Bool {
    let text =
      name == "_ws.lua.text"
      ? label.split(separator: ": ", maxSplits: 1).dropFirst().joined() : value
    switch expected {
    case .bool(let flag): return [flag ? "1" : "0", "\(flag)"].contains(text.lowercased())
    case .number(let number):
      let digits = text.prefix { $0 != " " }
      if let whole = Int128(digits), whole.magnitude > 1 << 53, whole == Int128("\(number)") {
        return true
      }
      guard let own = Double(digits), let wanted = Double("\(number)") else { return false }
      if own.isInfinite { return abs(wanted) > 1.797_693_134_862e308 }
      let isFloat = digits.contains { ".e".contains($0) } || Int128("\(number)") == nil
      return isFloat
        ? abs(own - wanted) <= abs(wanted) * 1e-5 || label.hasSuffix(": \(number)")
        : Int128(digits) == Int128("\(number)")
    case .string(let string):
      guard string.utf8.count < 60,
        string.utf8.allSatisfy({ $0 >= 0x20 && $0 != 0x7F && $0 < 0xEF })
      else { return true }
      // A float that is not finite is a string in a report.
      if let special = Double(text), !special.isFinite,
        Double(string) == special || label.contains(": " + string)
      {
        return true
      }
      return text == string || text.filter { $0 != ":" } == string
        || (try? JSONValue(decoding: text.utf8)) == expected
    default: return true
    }
  }
}

extension Workshop {
  package static var hasTshark: Bool { Inputs.uses(program: "tshark") }

  /// Reads a capture with some scripts, and the folder's `preferences`. It fails if Lua does, which tshark's status does not tell.
  package func dissect(_ capture: String, scripts: String = "*.wire.lua", _ options: String = "")
    throws -> [Dissection]
  {
    let program = ProcessInfo.processInfo.environment["WIREJIG_TSHARK"] ?? "tshark"
    let complaints = try run(
      "WIRESHARK_CONFIG_DIR=$PWD \(program) $(printf -- '-X lua_script:%s ' \(scripts)) -n -r \(capture.quotedForShell) -T pdml \(options) >frames.xml 2>complaints || grep 'cut short' complaints || { cat complaints; false; }; cat complaints"
    )
    try #require(!complaints.contains("Lua"), "\(complaints)")
    var frames: [Dissection] = []
    for line in [UInt8](try Data(contentsOf: folder.appendingPathComponent("frames.xml"))).split(
      separator: 0x0A)
    {
      if line.starts(with: "<packet>".utf8) { frames.append(Dissection()) }
      if !frames.isEmpty, let item = Dissection.Item(line) {
        frames[frames.count - 1].items.append(item)
      }
    }
    let failures = frames.enumerated().flatMap { index, frame in
      frame.labels(ending: "_ws.lua.error").map { "frame \(index + 1): \($0)" }
    }
    #expect(failures.isEmpty, "\(failures.prefix(5))")
    return frames
  }
}

extension Dissection.Item {
  /// An XML parser would refuse it, as tshark cuts labels inside a character.
  fileprivate init?(_ line: ArraySlice<UInt8>) {
    let parts = line.split(separator: 0x22, omittingEmptySubsequences: false).map {
      String(decoding: $0, as: UTF8.self)
    }
    func attribute(_ key: String) -> String? {
      guard
        let index = stride(from: 0, to: parts.count - 1, by: 2).first(where: {
          parts[$0].hasSuffix(" \(key)=")
        })
      else { return nil }
      guard parts[index + 1].utf8.contains(0x26) else { return parts[index + 1] }
      return [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#x27;", "'"), ("&amp;", "&")]
        .reduce(parts[index + 1]) {
          $0.replacingOccurrences(of: $1.0, with: $1.1, options: .literal)
        }
    }
    guard let name = attribute("name") else { return nil }
    let (start, size) = (
      attribute("pos").flatMap { Int($0) } ?? 0, attribute("size").flatMap { Int($0) } ?? 0
    )
    let value = attribute("show") ?? ""
    self.init(
      name: name, label: attribute("showname") ?? value, value: value, bytes: start..<start + size)
  }
}
