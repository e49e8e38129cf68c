extension ValidationPage {
  /// Text from the data reaches the page through `append` and attributes alone, never as markup.
  static let script: Markup = """
    "use strict";
    \(dataScript)
    \(detailScript)
    \(tableScript)
    \(timelineScript)
    if (rows.length > 0) {
      drawTimeline();
      setUpTable();
    }
    """

  private static let dataScript: Markup = #"""
    const $ = id => document.getElementById(id);
    const data = JSON.parse($("data").textContent);
    const word = value => typeof value === "number" ? data.words[value] : value;
    const rows = data.rows.map(
      ([order, file, unit, number, time, standing, type, channel, route, sender, problems, summary, layers]) => ({
        order, file: word(file), unit: word(unit), number, time, standing, type: word(type),
        channel: word(channel), route: word(route), sender: word(sender),
        problems: problems.map(word), summary, layers,
      }));
    const standings = ["valid", "warning", "invalid", "incomplete", "skipped"];
    const tones = ["fine", "warning", "error", "warning", "neutral"];

    function make(tag, className, ...children) {
      const element = document.createElement(tag);
      if (className) element.className = className;
      element.append(...children);
      return element;
    }

    const grouped = number => number.toLocaleString("en");
    const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
    const moment = microseconds => new Date(microseconds / 1000).toISOString().replace("T", " ").slice(0, -1);
    """#

  private static let timelineScript: Markup = #"""
    function drawTimeline() {
      const { bins, start, width, first, last, isTimed } = data.timeline;
      const label = at => isTimed ? moment(at).slice(last - first < 864e8 ? 11 : 0) : grouped(Math.round(at));
      const tallest = Math.max(...bins.map(bin => bin[0]));
      bins.forEach(([all, warned, invalid], index) => {
        const from = start + index * width;
        const tone = invalid ? "error" : warned ? "warning" : "";
        $("marks").append(make("span", tone, tone && "▼"));
        const bar = $("bars").appendChild(make(all ? "button" : "span"));
        if (!all) return;
        for (const [count, name] of [[invalid, "error"], [warned, "warning"], [all - warned - invalid, ""]]) {
          if (count) bar.appendChild(make("i", name)).style.height = `${100 * count / tallest}%`;
        }
        bar.title = `${label(Math.max(from, first))}: ${counted(all, "packet")}`
          + (invalid ? `, ${grouped(invalid)} invalid` : "") + (warned ? `, ${grouped(warned)} with warnings` : "");
        bar.tabIndex = tone ? 0 : -1;
        bar.onclick = () => {
          const position = row => isTimed ? row.time : row.order;
          const inside = rows.filter(row => position(row) >= from && position(row) < from + width);
          reveal(inside.find(row => tones[row.standing] === tone) ?? inside[0]
            ?? rows.find(row => position(row) >= from) ?? rows.at(-1));
        };
      });
      const steps = Math.min(4, last - first);
      for (let step = 0; step <= steps; step++) {
        const text = step ? label(first + (last - first) * step / steps) : isTimed ? moment(first) : "packet 1";
        $("axis").append(make("span", "", text));
      }
      $("traffic").hidden = false;
    }
    """#
}
