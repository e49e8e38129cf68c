extension ValidationPage {
  /// Filters the rows, and shows one page of them at a time.
  static let tableScript: Markup = #"""
    const pageSize = 250;
    const filters = ["search", "standing", "type", "file"].map($);
    const tiles = document.querySelectorAll(".tile");
    const hasTimes = rows.some(row => row.time !== null), hasSenders = rows.some(row => row.sender);
    const hasChannels = rows.some(row => row.channel);
    let matches = rows, pageStart = 0, chosen = null;

    function searchText(row) {
      const fields = (row.layers ?? []).flatMap(layer =>
        [word(layer.title), ...layer.rows.map(field => `${word(field[3])} ${field[4]}`)]);
      return row.searchText ??= [`${row.unit} ${row.number}`, row.type, row.channel, row.route, row.summary,
        ...row.problems, ...fields].join("\n").toLowerCase();
    }

    function filter() {
      const [search, standing, type, file] = filters.map(control => control.value);
      const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
      matches = rows.filter(row => (!standing || standing.includes(row.standing))
        && (!type || row.type === type) && (!file || row.file === file)
        && terms.every(term => searchText(row).includes(term)));
      for (const tile of tiles) tile.setAttribute("aria-pressed", tile.dataset.standing === standing);
      $("matches").textContent = matches.length < rows.length
        ? `${grouped(matches.length)} of ${counted(rows.length, "row")}` : counted(rows.length, "row");
      choose(matches.includes(chosen) ? chosen : matches[0], true);
    }

    function drawPage() {
      const page = matches.slice(pageStart, pageStart + pageSize);
      $("rows").replaceChildren(...page.map(row => {
        const tone = tones[row.standing];
        // Of a packet that was skipped, where it went says more than why.
        const fault = row.standing === 4 && row.channel ? "" : row.problems[0];
        const line = make("tr", "",
          make("td", "number faint", row.number),
          make("td", "faint", row.time === null ? "" : moment(row.time).slice(11)),
          make("td", "faint", row.sender),
          make("td", "channel", row.channel.replace(/^topic /, "")),
          make("td", "", row.type),
          make("td", fault ? `fault ${tone}` : "", make("span", `pill ${tone}`, standings[row.standing]), " ",
            fault || row.summary));
        line.children[1].hidden = !hasTimes;
        line.children[2].hidden = !hasSenders;
        line.children[3].hidden = !hasChannels;
        line.lastChild.title = fault || row.summary;
        line.tabIndex = -1;
        line.onclick = () => choose(row);
        return line;
      }));
      $("pager").hidden = matches.length <= pageSize;
      $("range").textContent = `${grouped(pageStart + 1)} to ${grouped(pageStart + page.length)}`;
      $("earlier").disabled = pageStart === 0;
      $("later").disabled = pageStart + pageSize >= matches.length;
    }

    // Only the chosen row takes the Tab key. The arrow keys move the choice.
    function choose(row, mustRedraw) {
      const index = Math.max(0, matches.indexOf(row)), start = index - index % pageSize;
      if (mustRedraw || start !== pageStart) {
        pageStart = start;
        drawPage();
      }
      chosen = row;
      [...$("rows").children].forEach((line, place) => {
        line.setAttribute("aria-current", place === index - start);
        line.tabIndex = place === index - start ? 0 : -1;
      });
      const line = $("rows").children[index - start];
      if (line) scrollWithin($("scroller"), line, 30);
      drawDetail(row);
      return line;
    }

    function reveal(row) {
      if (!matches.includes(row)) for (const control of filters) control.value = "";
      chosen = row;
      filter();
    }

    function setUpTable() {
      for (const key of ["type", "file"]) {
        const names = [...new Set(rows.map(row => row[key]))].sort();
        for (const name of names) $(key).add(new Option(name, name));
        $(key).hidden = names.length < 2;
      }
      const units = new Set(rows.map(row => row.unit));
      $("unit").textContent = units.size > 1 ? "No." : rows[0].unit.replace(/^./, first => first.toUpperCase());
      $("clock").hidden = !hasTimes;
      $("sender").hidden = !hasSenders;
      $("channel").hidden = !hasChannels;
      for (const control of filters) control.oninput = filter;
      for (const tile of tiles) tile.onclick = () => {
        $("standing").value = $("standing").value === tile.dataset.standing ? "" : tile.dataset.standing;
        filter();
      };
      $("earlier").onclick = () => choose(matches[pageStart - pageSize]);
      $("later").onclick = () => choose(matches[pageStart + pageSize]);
      $("rows").onkeydown = event => {
        const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -15, PageDown: 15, Home: -Infinity, End: Infinity }[event.key];
        if (!step) return;
        event.preventDefault();
        const index = Math.min(Math.max(matches.indexOf(chosen) + step, 0), matches.length - 1);
        choose(matches[index]).focus({ preventScroll: true });
      };
      $("packets").hidden = false;
      reveal(rows.find(row => row.standing === 2) ?? rows.find(row => row.problems.length) ?? rows[0]);
    }
    """#
}
