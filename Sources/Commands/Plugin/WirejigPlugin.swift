import Foundation
import PackagePlugin

/// Compiles each `.wire` file in a target into Swift, and runs its tests, as part of the build.
@main
struct WirejigPlugin: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
    let others = target.recursiveTargetDependencies.compactMap(\.sourceModule)
    // A spec may import those of the targets that its own depends on.
    let imported = others.flatMap { module in
      module.sourceFiles.specs.map { (module: module.moduleName, file: $0) }
    }
    return commands(
      for: target.sourceModule?.sourceFiles.specs ?? [], of: target.name, importing: imported,
      modules: others.map(\.moduleName), tool: try context.tool(named: "WirejigGenerate"),
      folder: context.pluginWorkDirectoryURL)
  }

  /// - Parameter modules: Those that the target can import, if that is known.
  private func commands(
    for own: [URL], of target: String, importing imported: [(module: String, file: URL)] = [],
    modules: [String]? = nil, tool: PluginContext.Tool, folder: URL
  ) -> [Command] {
    guard !own.isEmpty else { return [] }
    var arguments = [folder.path] + own.map(\.path)
    arguments.append("--")
    for spec in imported { arguments += [spec.module, spec.file.path] }
    return [
      .buildCommand(
        displayName: "Compiling the specs of \(target)", executable: tool.url,
        arguments: arguments,
        environment: modules.map { ["WIREJIG_MODULES": $0.joined(separator: " ")] } ?? [:],
        inputFiles: own + imported.map(\.file),
        outputFiles: own.map { folder.appendingPathComponent($0.lastPathComponent + ".swift") })
    ]
  }
}

extension FileList {
  fileprivate var specs: [URL] { map(\.url).filter { $0.pathExtension == "wire" } }
}

#if canImport(XcodeProjectPlugin)
  import XcodeProjectPlugin

  extension WirejigPlugin: XcodeBuildToolPlugin {
    func createBuildCommands(context: XcodePluginContext, target: XcodeTarget) throws -> [Command] {
      commands(
        for: target.inputFiles.specs, of: target.displayName,
        tool: try context.tool(named: "WirejigGenerate"), folder: context.pluginWorkDirectoryURL)
    }
  }
#endif
