import WirejigCapture
import WirejigCore
import WirejigValidator

/// An option of a command.
struct Flag {
  var name: String
  /// What its value is called; nil for a switch.
  var value: String?
  var help: String
  /// The values that it takes, if they are few.
  var choices: [String] = []
  var repeats = false
}

extension Flag {
  static let help = Flag(name: "--help", help: "Show this page")
  static let type = Flag(name: "--as", value: "P.Type[@v]", help: "The type of the messages")
  static let spec = Flag(
    name: "--spec", value: "PATH", help: "Add a .wire file, or a folder of them", repeats: true)
  static let assume = Flag(
    name: "--assume", value: "Protocol@v", help: "The version, where none is stated", repeats: true)
  static let bind = Flag(
    name: "--bind", value: "CHANNEL=P.Type",
    help: "Bind a topic, UUID, handle, company, port or HTTP request", repeats: true)
  static let stream = Flag(
    name: "--stream", help: "Join the bytes of --as and --bind, and cut them into messages")
  static let keyLog = Flag(
    name: "--keylog", value: "FILE", help: "Read TLS with the secrets in this key log")
  static let from = Flag(name: "--from", value: "PEER", help: "Who sent the messages of --as")
  static let parameter = Flag(
    name: "--param", value: "NAME=VALUE", help: "A parameter of the type of --as", repeats: true)
  static let strict = Flag(
    name: "--strict", help: "Count warnings as errors, and let no payload go unchecked")
  static let allow = Flag(
    name: "--allow", value: "CODE", help: "Do not report the warnings with this code",
    choices: ErrorCode.ofWarnings.map(\.rawValue), repeats: true)
  static let showSecrets = Flag(name: "--show-secrets", help: "Mask nothing, not even passwords")
  static let input = Flag(
    name: "--input", value: "SHAPE",
    help: "How to read text, such as raw, lines, hex, hex-block, base64 or json",
    choices: CaptureOptions.Input.allCases.map(\.rawValue))
  static let skip = Flag(
    name: "--skip", value: "N", help: "Drop the first N bytes of each pasted message")

  static let maxRecord = limit("record", "SIZE", "One record of a capture file (16M)")
  static let maxMessage = limit("message", "SIZE", "One message, line or JSON document (64M)")
  static let maxBuffered = limit("buffered", "SIZE", "All unfinished messages together (128M)")
  static let maxConnections = limit("connections", "N", "Connections open at once (50000)")
  static let maxExpansion = limit("expansion", "N", "How many times its size gzip unpacks to (250)")

  /// The first choice is the default.
  static func format(_ choices: [String]) -> Flag {
    Flag(name: "--format", value: "FORMAT", help: Wording.list(choices), choices: choices)
  }

  private static func limit(_ name: String, _ value: String, _ help: String) -> Flag {
    Flag(name: "--max-\(name)", value: value, help: help)
  }
}
