import Foundation
import PackagePlugin

/// Builds the source of the fuzzing harness, and of all that it imports, into a target as
/// `embeddedModules`. With it, `wirejig fuzz` can compile a fuzzer where there is no checkout. The C for
/// `--against` is `embeddedShim`.
@main
struct EmbedHarness: BuildToolPlugin {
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
    let harness = try context.package.targets(named: ["WirejigHarness"])[0]
    let root = context.package.directoryURL.pathComponents.count
    var inputs: [URL] = []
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
        inputs.append(file)
      }
      parts.append("]),")
    }
    let shim = context.package.directoryURL.appendingPathComponent(
      "Sources/Toolkit/Fuzzing/Shim/against.c")
    parts += ["]", "let embeddedShim: StaticString =", "<\(shim.path)"]
    inputs.append(shim)
    let output = context.pluginWorkDirectoryURL.appendingPathComponent("EmbeddedModules.swift")
    return [
      .buildCommand(
        displayName: "Embedding the fuzzing harness", executable: URL(fileURLWithPath: "/bin/sh"),
        arguments: ["-c", Self.script, "sh", output.path] + parts, inputFiles: inputs,
        outputFiles: [output])
    ]
  }
}
