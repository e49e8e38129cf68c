import Foundation
import PackagePlugin

/// Compiles each `.wire` file in a target into Swift, and runs its tests, as part of the build.
@main
struct WirejigPlugin: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let own = specs(in: target)
    guard !own.isEmpty else { return [] }
    // A spec may import those of the targets that its own depends on.
    let imported = target.recursiveTargetDependencies.flatMap { dependency in
      specs(in: dependency).map {
        (module: dependency.sourceModule?.moduleName ?? dependency.name, file: $0)
      }
    }
    let folder = context.pluginWorkDirectoryURL
    var arguments = [folder.path]
    arguments += own.map(\.path)
    arguments.append("--")
    for spec in imported { arguments += [spec.module, spec.file.path] }
    return [
      .buildCommand(
        displayName: "Compiling the specs of \(target.name)",
        executable: try context.tool(named: "WirejigGenerate").url,
        arguments: arguments,
        inputFiles: own + imported.map(\.file),
        outputFiles: own.map { folder.appendingPathComponent($0.lastPathComponent + ".swift") })
    ]
  }

  private func specs(in target: any Target) -> [URL] {
    target.sourceModule?.sourceFiles.map(\.url).filter { $0.pathExtension == "wire" } ?? []
  }
}
