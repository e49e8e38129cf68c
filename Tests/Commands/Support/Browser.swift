import Foundation
import Testing
import WirejigCore
import WirejigTestSupport

/// Headless Chromium, on a local file and with no way to resolve a name.
enum Browser {
  static let isAvailable = Inputs.uses(program: "chromium")

  /// Runs before the page's own script, and notes what goes wrong.
  private static let watcher = """
    <script>
    const mishaps = [];
    addEventListener("error", event => mishaps.push(`error: ${event.message ?? event.target.outerHTML}`), true);
    addEventListener("securitypolicyviolation", event => mishaps.push(`blocked: ${event.violatedDirective}`));
    window.alert = () => mishaps.push("alert");
    const all = selector => [...document.querySelectorAll(selector)];
    const texts = selector => all(selector).map(element => element.textContent);
    function enter(id, value) {
      document.getElementById(id).value = value;
      document.getElementById(id).dispatchEvent(new Event("input"));
    }
    </script>
    """

  /// Loads a page and runs `steps`, which set keys of `seen`. The key `mishaps` lists the script
  /// errors and the requests, blocked or not.
  static func run(_ steps: String, in page: String, isDark: Bool = false) throws -> JSONValue {
    let probe = """
      <script>
      addEventListener("load", async () => {
        const seen = {};
        try { \(steps) } catch (error) { mishaps.push(`steps: ${error}`); }
        await new Promise(resolve => setTimeout(resolve, 50));
        seen.mishaps = [...mishaps, ...performance.getEntriesByType("resource").map(entry => entry.name)];
        const utf8 = [...new TextEncoder().encode(JSON.stringify(seen))];
        document.documentElement.replaceChildren(`(${utf8.map(byte => byte.toString(16).padStart(2, "0")).join("")})`);
      });
      </script>
      """
    let title = try #require(page.range(of: "<title>"))
    return try Inputs.withScratchFolder { folder in
      let text = page[..<title.lowerBound] + watcher + probe + page[title.lowerBound...]
      try Data(text.utf8).write(to: folder.appendingPathComponent("page.html"))
      let run = try Program.shell(
        "exec chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
          + "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
          + "--user-data-dir=profile --blink-settings=preferredColorScheme=\(isDark ? 0 : 1) "
          + "--window-size=1366,768 --virtual-time-budget=5000 --dump-dom page.html", in: folder)
      let hex = run.output.drop { $0 != "(" }.dropFirst().prefix { $0 != ")" }
      return try JSONValue(decoding: try #require(Hex.bytes(hex), "\(run.errors)"))
    }
  }
}
