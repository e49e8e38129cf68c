/// What all pages share. Each is one file, and its policy forbids it any request.
enum Page {
  static func start(title: String, style: Markup) -> Markup {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
    style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; base-uri 'none'; \
    form-action 'none'; require-trusted-types-for 'script'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <link rel="icon" href="data:,">
    <title>\(title)</title>
    <style>
    \(commonStyle)
    \(style)
    </style>
    </head>
    <body>
    """
  }

  static let end: Markup = "</body>\n</html>"

  /// - Parameter tone: A class that colours the verdict: `fine`, `warning` or `error`.
  static func header(command: String, title: String, verdict: String, tone: String) -> Markup {
    """
    <header>
    <div><p class="command">wirejig \(command)</p><h1>\(title)</h1></div>
    <p class="verdict \(tone)">\(verdict)</p>
    </header>
    """
  }

  /// Nil if there are none.
  static func notes(_ notes: [String]) -> Markup? {
    guard !notes.isEmpty else { return nil }
    let items = notes.map { note -> Markup in "<li>\(note)</li>\n" }
    return "<section id=\"notes\"><h2>Notes</h2><ul class=\"card notes\">\n\(items)</ul></section>"
  }

  private static let commonStyle: Markup = """
    :root {
      --page: #f5f6f8; --card: #fff; --line: #dfe3e9; --text: #1b212b; --faint: #5d6777;
      --accent: #1f5fd1; --accent-wash: #e4edfd; --bar: #9db2d3;
      --fine: #16733c; --fine-wash: #e1f4e7; --warning: #8a5a00; --warning-wash: #fdf0d0;
      --error: #bf2433; --error-wash: #fde6e8; --warning-bar: #e3a312; --error-bar: #dc3545;
      --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    }
    @media (prefers-color-scheme: dark) {
      :root {
        --page: #11151b; --card: #1a2029; --line: #2d3643; --text: #e3e8ef; --faint: #97a3b4;
        --accent: #82b1ff; --accent-wash: #203252; --bar: #4a6187;
        --fine: #68d391; --fine-wash: #17352a; --warning: #f2c35b; --warning-wash: #3b3115;
        --error: #ff8f98; --error-wash: #47212a; --warning-bar: #e3b341; --error-bar: #f4606c;
      }
    }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    body {
      margin: 0 auto; padding: 24px 28px 48px; max-width: 1560px;
      background: var(--page); color: var(--text);
      font: 14px/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
    }
    header { display: flex; flex-wrap: wrap; gap: 8px 24px; align-items: end; justify-content: space-between; }
    h1 { margin: 0; font-size: 22px; overflow-wrap: anywhere; }
    h2 { margin: 26px 0 8px; font-size: 15px; }
    h2 small { margin-left: 8px; color: var(--faint); font-size: 13px; font-weight: 400; }
    h3 { margin: 0; font-size: 14px; }
    p { margin: 0; }
    a { color: var(--accent); }
    code { font: 12.5px/1.5 var(--mono); overflow-wrap: anywhere; }
    :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
    table { width: 100%; border-collapse: collapse; }
    th { color: var(--faint); font-size: 12px; font-weight: 600; text-align: left; }
    th, td { padding: 5px 10px; vertical-align: top; }
    tbody tr { border-top: 1px solid var(--line); }
    .command { color: var(--faint); font: 12.5px var(--mono); }
    .card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
    .number { text-align: right; font-variant-numeric: tabular-nums; }
    .faint { color: var(--faint); }
    .fine { --tone: var(--fine); --wash: var(--fine-wash); }
    .warning { --tone: var(--warning); --wash: var(--warning-wash); }
    .error { --tone: var(--error); --wash: var(--error-wash); }
    .neutral { --tone: var(--faint); --wash: var(--line); }
    .verdict, .pill { color: var(--tone); background: var(--wash); font-weight: 600; }
    .verdict { padding: 6px 14px; border-radius: 8px; font-size: 15px; }
    .pill { padding: 1px 8px; border-radius: 10px; font-size: 12px; white-space: nowrap; }
    .notes { margin: 0; padding: 10px 14px 10px 30px; overflow-wrap: anywhere; }
    """
}
