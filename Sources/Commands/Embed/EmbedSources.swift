import Foundation
import PackagePlugin

/// Builds source files into a target as text, so that the tool needs no checkout.
@main
struct EmbedSources: BuildToolPlugin {
  /// Takes the output's path, then Swift to copy and, after a `<`, files to quote.
  private static let script = """
    out=$1; shift
    for part; do
      case $part in
        '<'*) echo '########\"""'; cat "${part#<}" || exit; echo; echo '\"""########' ;;
        *) printf '%s\\n' "$part" ;;
      esac
    done >"$out"
    """

  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let runtime = target.directoryURL.appendingPathComponent("Runtime")
    let parts =
      FileManager.default.fileExists(atPath: runtime.path)
      ? try parts(ofRuntime: runtime) : try parts(ofHarness: context)
    let output = context.pluginWorkDirectoryURL.appendingPathComponent("Embedded.swift")
    return [
      .buildCommand(
        displayName: "Embedding sources in \(target.name)",
        executable: URL(fileURLWithPath: "/bin/sh"),
        arguments: ["-c", Self.script, "sh", output.path] + parts,
        inputFiles: parts.filter { $0.hasPrefix("<") }.map {
          URL(fileURLWithPath: String($0.dropFirst()))
        }, outputFiles: [output])
    ]
  }

  /// A back end gets the files that it copies for its users as `embeddedRuntime`.
  private func parts(ofRuntime folder: URL) throws -> [String] {
    let files = try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted()
      .filter {
        $0.contains(".") && !$0.hasPrefix(".") && !$0.contains("/.") && !$0.contains("__pycache__")
      }
    return ["let embeddedRuntime: [(name: String, text: StaticString)] = ["]
      + files.flatMap { ["(\"\($0)\",", "<\(folder.path)/\($0)", "),"] } + ["]"]
  }

  /// `wirejig fuzz` gets the harness and all that it imports as `embeddedModules`, and the C for
  /// `--against` as `embeddedShim`.
  private func parts(ofHarness context: PluginContext) throws -> [String] {
    let harness = try context.package.targets(named: ["WirejigHarness"])[0]
    let root = context.package.directoryURL.pathComponents.count

    var parts = ["let embeddedModules: [(String, [String], [(String, StaticString)])] = ["]
    for module in harness.recursiveTargetDependencies + [harness] {
      parts.append("(\"\(module.name)\", \(module.recursiveTargetDependencies.map(\.name)), [")
      // A target that is no source module has only headers.
      let files =
        try module.sourceModule?.sourceFiles(withSuffix: "swift").map(\.url)
        ?? FileManager.default.contentsOfDirectory(
          at: module.directoryURL, includingPropertiesForKeys: nil)
      for file in files {
        let path = file.pathComponents.dropFirst(root).joined(separator: "/")
        parts += ["(\"\(path)\",", "<\(file.path)", "),"]

      }
      parts.append("]),")
    }
    let shim = context.package.directoryURL.appendingPathComponent(
      "Sources/Toolkit/Fuzzing/Shim/against.c")
    return parts + ["]", "let embeddedShim: StaticString =", "<\(shim.path)"]
  }
}
