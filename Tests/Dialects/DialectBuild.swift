import Foundation
import Testing
import WirejigAdapterSupport
import WirejigCompiler
import WirejigDialects
import WirejigProcesses
import WirejigTestSupport

/// A folder with the code for some specs in one language.
struct DialectBuild: Workshop {
  /// `.ci/dialects` fills it.
  static let tools = Inputs.repository.appendingPathComponent(".build/dialects").path
  static let isPossible = Inputs.uses(program: tools + "/kotlin/bin/kotlinc")
  static let kotlinc =
    tools.quotedForShell + "/kotlin/bin/kotlinc -J-Xmx3g -J-XX:TieredStopAtLevel=1 -Werror"
  static let java = "java -cp all.jar:\(tools.quotedForShell)/kotlin/lib/kotlin-stdlib.jar"

  static let python = tools.quotedForShell + "/python"
  static let tsc = """
    node \(tools.quotedForShell)/typescript/bin/tsc --strict --erasableSyntaxOnly --exactOptionalPropertyTypes \
    --isolatedModules --noFallthroughCasesInSwitch --noImplicitOverride --noImplicitReturns \
    --noPropertyAccessFromIndexSignature --noUncheckedIndexedAccess --noUnusedLocals --noUnusedParameters
    """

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
    case .kotlin: try run("\(Self.kotlinc) \"$PWD\" -d all.jar")
    case .typescript: try run("\(Self.tsc) --target es2020 --module commonjs *.ts")
    case .python:
      try run(
        "\(Self.python)/ruff check --no-cache . && \(Self.python)/mypy --strict --python-version 3.10 ."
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
    case .kotlin: "\(Self.java) AdapterKt --offsets"
    case .typescript: "node adapter.js --offsets"
    default: "python3 adapter.py --offsets"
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
