import WirejigCore
import WirejigProcesses

/// Tells now and then how far the running fuzzers have got, ever more seldom.
package final class RunProgress {
  private let start = Uptime.now
  private let write: (String) -> Void
  private var watched: [(process: Subprocess, name: String, before: Int)] = []
  private var next = Double.infinity

  package init(write: @escaping (String) -> Void) { self.write = write }

  /// Writes a line after the time since the start.
  package func say(_ text: String) { write("[\(Int(Uptime.now - start)) s] \(text)") }

  func watch(_ process: Subprocess, as name: String, after executions: Int) {
    watched.append((process, name, executions))
    next = min(next, Uptime.now + 5)
  }

  func forget(_ process: Subprocess) { watched.removeAll { $0.process == process } }

  func tell() {
    let now = Uptime.now
    guard now >= next else { return }
    next = now + max(10, (now - start) / 10)
    for (process, name, before) in watched {
      let log = RunLog(process.latestOutput)
      say(
        "\(name): \(Wording.count(before + log.executions, "input")), \(Wording.count(log.edges, "edge"))"
      )
    }
  }
}
