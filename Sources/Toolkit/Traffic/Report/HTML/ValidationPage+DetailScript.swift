extension ValidationPage {
  /// Shows one packet. Pointing at a field lights up its bytes, and pointing at a byte its field.
  static let detailScript: Markup = #"""
    let lit = [];

    function light(elements) {
      for (const element of lit) element.classList.remove("lit");
      lit = elements;
      for (const element of lit) element.classList.add("lit");
    }

    // scrollIntoView would move the whole page too.
    function scrollWithin(box, element, margin = 0) {
      const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
      if (inner.top >= outer.top + margin && inner.bottom <= outer.bottom) return;
      box.scrollTop += inner.top - outer.top - outer.height / 2;
    }

    // A byte has two cells, its digits and its character, and belongs to the innermost fields on it.
    function hexView({ hex, from, size }) {
      const element = make("div", "hex"), bytes = [];
      let line;
      for (const digits of hex.match(/../g) ?? []) {
        if (bytes.length % 16 === 0) {
          line = element.appendChild(
            make("div", "", make("span", "at", from + bytes.length), make("span", "digits"), make("span")));
        }
        const code = parseInt(digits, 16), isMasked = digits === "--";
        const character = code >= 32 && code < 127 ? String.fromCharCode(code) : "·";
        const byte = { fields: [], cells: (isMasked ? ["••", "•"] : [digits, character]).map((text, column) =>
          line.children[column + 1].appendChild(make("span", isMasked ? "masked" : "", text))) };
        for (const cell of byte.cells) cell.onmouseenter = () => {
          light(byte.fields.flatMap(field => [field.line, ...field.cells]));
          const box = byte.fields[0]?.line.closest(".layers");
          if (box && !box.contains(element)) scrollWithin(box, byte.fields[0].line, 34);
        };
        bytes.push(byte);
      }
      if (bytes.length < size) element.append(make("div", "faint", `${grouped(bytes.length)} of ${counted(size, "byte")} shown`));
      element.hidden = size === 0;
      const slice = (start, count) => bytes.slice(Math.max(0, start - from), Math.max(0, start + count - from));
      return { element, bytes, slice };
    }

    function fieldLine([offset, start, count, name, text, kind, bits, marks], layer, view) {
      const remark = [word(bits), word(marks) && `(${word(marks)})`].filter(Boolean).join(" ");
      const line = make("tr", word(kind), make("td", "number", offset ?? ""), make("td", "", word(name)),
        make("td", "", text, remark && make("small", "", remark)));
      const bytes = view.slice(start + (layer.offset ?? 0), count);
      const field = { line, layer, cells: bytes.flatMap(byte => byte.cells) };
      for (const byte of bytes) byte.fields = [...byte.fields.filter(other => other.layer === layer), field];
      if (["error", "warning"].includes(word(kind))) for (const cell of field.cells) cell.classList.add(word(kind));
      line.tabIndex = 0;
      line.onmouseenter = line.onfocus = () => {
        light([line, ...field.cells]);
        if (bytes.length) scrollWithin(view.element, field.cells[0]);
      };
      line.onblur = () => light([]);
      line.onkeydown = event => {
        const lines = [...$("detail").querySelectorAll(".fields tr")];
        const next = lines[lines.indexOf(line) + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
        if (!next) return;
        event.preventDefault();
        next.focus();
      };
      return line;
    }

    function layerParts(layer, outer, isPayload) {
      const view = isPayload && layer.offset === undefined ? hexView(layer) : outer;
      const state = word(layer.state);
      const tone = { valid: "fine", invalid: "error", skipped: "neutral" }[state] ?? "warning";
      const place = layer.offset === undefined ? "" : ` from offset ${layer.offset}`;
      return [
        make("h3", "", word(layer.title), make("span", `pill ${tone}`, state),
          make("small", "", (isPayload ? "payload of " : "") + counted(layer.size, "byte") + place)),
        view === outer ? "" : view.element,
        make("table", "fields", make("tbody", "", ...layer.rows.map(field => fieldLine(field, layer, view)))),
        ...(layer.notes ?? []).map(note => make("p", "", word(note))),
      ];
    }

    function drawDetail(row) {
      if (!row) return $("detail").replaceChildren(make("div", "about faint", "No packet matches the filter."));
      const facts = [$("file").hidden ? "" : row.file, row.time === null ? "" : moment(row.time), row.route];
      const about = make("div", "about", make("h3", "", `${row.unit} ${row.number}`, row.channel && `, ${row.channel}`),
        make("p", "", facts.filter(Boolean).join("  ·  ")));
      if (!row.layers) {
        const lines = [...row.problems, "This packet's bytes were left out, to keep the page quick."];
        return $("detail").replaceChildren(about, make("div", "layers", ...lines.map(text => make("p", "", text))));
      }
      const outer = hexView(row.layers[0]);
      const layers = make("div", "layers", ...row.layers.flatMap((layer, index) => layerParts(layer, outer, index > 0)));
      for (const byte of outer.bytes) {
        const isWrapping = row.layers.some(layer => layer.offset >= 0) && byte.fields[0]?.layer === row.layers[0];
        if (isWrapping) for (const cell of byte.cells) cell.classList.add("outer");
      }
      $("detail").replaceChildren(about, outer.element, layers);
      $("detail").onmouseleave = () => light([]);
      for (const box of [outer.element, layers]) {
        const fault = box.querySelector("tr.error, .digits .error") ?? box.querySelector("tr.warning, .digits .warning");
        if (fault) scrollWithin(box, fault);
      }
    }
    """#
}
