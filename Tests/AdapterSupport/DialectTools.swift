import WirejigProcesses
import WirejigTestSupport

/// The commands that `.ci/dialects` installs, as words of a shell line.
package enum DialectTools {
  private static let folder = Inputs.repository.appendingPathComponent(".build/dialects").path

  package static let areInstalled = Inputs.uses(program: folder + "/kotlin/bin/kotlinc")
  package static let kotlin = folder.quotedForShell + "/kotlin"
  package static let kotlinc = kotlin + "/bin/kotlinc -J-Xmx3g -J-XX:TieredStopAtLevel=1 -Werror"
  package static let java = "java -cp all.jar:\(kotlin)/lib/kotlin-stdlib.jar"
  package static let python = folder.quotedForShell + "/python/bin"
  package static let esbuild = folder.quotedForShell + "/esbuild"
  package static let tsc = """
    node \(folder.quotedForShell)/typescript/bin/tsc --strict --erasableSyntaxOnly --exactOptionalPropertyTypes \
    --isolatedModules --noFallthroughCasesInSwitch --noImplicitOverride --noImplicitReturns \
    --noPropertyAccessFromIndexSignature --noUncheckedIndexedAccess --noUnusedLocals --noUnusedParameters
    """
}
