import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCompiler
import WirejigDialects
import WirejigProcesses
import WirejigTestSupport

/// A folder with the code for some specs in one language.
struct DialectBuild: Workshop {
  let language: Language
  let folder: URL

  static func with(
    _ schemas: [Schema], in language: Language, adapter: Bool = true, _ body: (Self) throws -> Void
  ) throws {
    try Inputs.withScratchFolder { folder in
      let build = Self(language: language, folder: folder)
      for (name, text) in try language.files(for: schemas, withAdapter: adapter) {
        try build.write(text, to: name)
      }
      try body(build)
    }
  }

  /// Has the language's own tools check all files as strictly as they can.
  func compile() throws {
    switch language {
    case .kotlin: try run("\(DialectTools.kotlinc) \"$PWD\" -d all.jar")
    case .typescript: try run("\(DialectTools.tsc) --target es2020 --module commonjs *.ts")
    case .python:
      try run(
        "\(DialectTools.python)/ruff check --no-cache . && \(DialectTools.python)/mypy --strict --python-version 3.10 ."
      )
    case .wireshark:
      // Its warning 581 would turn comparisons around, which NaN does not allow.
      let configuration = Inputs.repository.appendingPathComponent(".ci/luacheckrc").path
      try run(
        "luacheck --quiet --config \(configuration.quotedForShell) --no-max-line-length --no-unused --ignore 581 -- *.wire.lua"
      )
    }
  }

  var adapter: String {
    switch language {
    case .kotlin: "\(DialectTools.java) AdapterKt --offsets"
    case .typescript: "node adapter.js --offsets"
    default: "python3 -W error adapter.py --offsets"
    }
  }

  func agree(on schemas: [Schema], questions count: Int, seed: UInt64 = 0) throws {
    try hold(
      adapter, to: schemas, questions: count, seed: seed,
      by: language == .kotlin ? .none : .plainValues)
  }
}

extension Language {
  static let codecs = allCases.filter { $0 != .wireshark }
}
