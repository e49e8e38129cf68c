import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// The built program, run as a user would run it.
enum Program {
  struct Run {
    var status: Int32
    var output: String
    var errors: String

    /// The lines of `--format jsonl`.
    var records: [JSONValue] {
      get throws { try output.utf8.split(separator: 0x0A).map { try JSONValue(decoding: $0) } }
    }
  }

  private final class Anchor {}

  /// On Linux the tests are a program beside it, and on macOS a bundle beside it.
  static let folder: URL = {
    let bundle = Bundle(for: Anchor.self).bundleURL
    return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
  }()

  static let url = folder.appendingPathComponent("wirejig")
  static let lamp = sample("lamp.wire")

  static func sample(_ name: String) -> String {
    Inputs.repository.appendingPathComponent("Tests/Samples/\(name)").path
  }

  static func run(_ arguments: String..., input: some Collection<UInt8> = [UInt8]()) throws -> Run {
    try run(arguments, input: input)
  }

  /// - Parameter files: What the folder that it runs in holds.
  static func run(
    _ arguments: [String], input: some Collection<UInt8> = [UInt8](), files: [String: String] = [:]
  ) throws -> Run {
    try Inputs.withScratchFolder { folder in
      for (name, text) in files {
        let file = folder.appendingPathComponent(name)
        try FileManager.default.createDirectory(
          at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: file)
      }
      return try launch(url, arguments, in: folder, input: Data(input))
    }
  }

  /// Runs a shell line with the program on the path.
  static func shell(_ line: String, in directory: URL = Inputs.repository) throws -> Run {
    try launch(URL(fileURLWithPath: "/bin/sh"), ["-c", line], in: directory, input: Data())
  }

  /// The records of `validate` for an input.
  static func records(
    of input: some Collection<UInt8>, _ flags: String..., files: [String: String] = [:]
  ) throws -> [JSONValue] {
    try run(["validate", "--format", "jsonl", "-"] + flags, input: input, files: files).records
  }

  /// The errors that `validate` finds in some inputs, of which each must be readable.
  static func errors(
    inEachOf inputs: [[UInt8]], _ flags: String..., beside files: [String: String] = [:]
  ) throws -> [String] {
    try Inputs.withScratchFolder { folder in
      let names = inputs.indices.map { "input\($0)" }
      for (name, bytes) in Array(zip(names, inputs)) + files.map({ ($0, Array($1.utf8)) }) {
        try Data(bytes).write(to: folder.appendingPathComponent(name))
      }
      let run = try launch(
        url, ["validate", "--format=jsonl"] + flags + names, in: folder, input: Data())
      guard run.status != 2, try run.records.count > inputs.count else { return [run.errors] }
      return try run.records.filter(\.isInvalid).map(\.description)
    }
  }

  private static func launch(_ program: URL, _ arguments: [String], in directory: URL, input: Data)
    throws -> Run
  {
    try Inputs.withScratchFolder { scratch in
      let files = ["in", "out", "errors"].map(scratch.appendingPathComponent)
      for (file, data) in zip(files, [input, Data(), Data()]) { try data.write(to: file) }
      let process = Process()
      (process.executableURL, process.arguments) = (program, arguments)
      process.currentDirectoryURL = directory
      process.environment = ProcessInfo.processInfo.environment.merging(["PATH": folder.path]) {
        "\($1):\($0)"
      }
      let handles = try files.map(FileHandle.init(forUpdating:))
      // With a thousand left open, Foundation reads past its list of them when it starts a process.
      defer { for handle in handles { try? handle.close() } }
      (process.standardInput, process.standardOutput) = (handles[0], handles[1])
      process.standardError = handles[2]
      try process.runToEnd()
      #expect(process.terminationReason == .exit, "\(arguments)")
      let texts = try files.map { String(decoding: try Data(contentsOf: $0), as: UTF8.self) }
      return Run(status: process.terminationStatus, output: texts[1], errors: texts[2])
    }
  }
}

extension Process {
  /// `waitUntilExit` polls, which adds up over hundreds of runs.
  ///
  /// A program that hangs is killed after a minute. `.timeLimit` would also count the time that a
  /// test waits for a thread, and cannot end a blocked read.
  func runToEnd(meanwhile: () throws -> Void = {}) throws {
    let ended = DispatchSemaphore(value: 0)
    terminationHandler = { _ in ended.signal() }
    try run()
    let identifier = processIdentifier
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
      if done.wait(timeout: .now() + 60) == .timedOut { kill(identifier, SIGKILL) }
    }
    defer {
      ended.wait()
      done.signal()
    }
    try meanwhile()
  }
}

extension JSONValue {
  var elements: [JSONValue] { if case .array(let elements) = self { elements } else { [] } }

  /// A member as a cell of a table would hold it.
  func text(_ key: String) -> String {
    if case .string(let text) = self[key] { text } else { self[key]?.description ?? "" }
  }

  var problems: [JSONValue] { self["problems"]?.elements ?? [] }

  var isInvalid: Bool { self["status"] == "invalid" || self["payload"]?["status"] == "invalid" }
}
