extension ValidationPage {
  static let style: Markup = """
    button, input, select { color: inherit; font: inherit; }
    button:enabled { cursor: pointer; }
    .tiles { display: flex; flex-wrap: wrap; gap: 10px; margin-top: 16px; }
    .tile { flex: 1 1 130px; padding: 8px 14px; color: var(--faint); text-align: left; }
    .tile b { margin-right: 4px; color: var(--tone); font-size: 22px; }
    .tile:hover, .tile[aria-pressed=true] { border-color: var(--tone); }
    .tile[aria-pressed=true] { background: var(--wash); }
    .count { color: var(--tone, inherit); }
    .count.error, .count.warning { font-weight: 600; }
    .columns { display: grid; grid-template-columns: 1fr 1fr; gap: 0 14px; }
    .scrolls { max-height: 320px; overflow: auto; }

    .timeline { padding: 8px 14px 6px; }
    #marks, #bars { display: flex; gap: 1px; }
    #marks > *, #bars > * { flex: 1 1 0; min-width: 0; }
    #marks { height: 14px; font-size: 10px; line-height: 12px; }
    #marks > * { display: flex; justify-content: center; }
    #marks .error { color: var(--error-bar); }
    #marks .warning { color: var(--warning-bar); }
    #bars { height: 64px; border-bottom: 1px solid var(--line); }
    #bars > * { display: flex; flex-direction: column; justify-content: end; padding: 0; border: 0; background: none; }
    #bars button:hover { background: var(--accent-wash); }
    #bars i { flex: 0 1 auto; width: 100%; min-height: 3px; background: var(--bar); }
    #bars .warning { background: var(--warning-bar); }
    #bars .error { background: var(--error-bar); }
    #axis { display: flex; justify-content: space-between; padding-top: 3px; color: var(--faint); font-size: 12px; }

    .notice { margin: 8px 0; overflow-wrap: anywhere; padding: 6px 12px; border-radius: 8px; background: var(--wash); }
    .split { display: grid; grid-template-columns: minmax(0, 1fr) 570px; gap: 14px; }
    .list, #detail { display: flex; flex-direction: column; height: clamp(520px, 100vh - 380px, 900px); overflow: hidden; }
    .controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; padding: 8px 10px; }
    .controls input, .controls select, .controls button {
      max-width: 100%; padding: 4px 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--page);
    }
    .controls select { max-width: 190px; }
    .controls button:disabled { opacity: 0.45; }
    #search { flex: 1 1 180px; }
    #pager { justify-content: space-between; border-top: 1px solid var(--line); color: var(--faint); }
    #scroller { flex: 1; overflow: auto; scroll-padding-top: 30px; }
    #table { font-size: 12.5px; }
    #table tr > :first-child { padding-left: 10px; }
    #table th { position: sticky; top: 0; background: var(--card); box-shadow: 0 1px var(--line); }
    #table th, #table td { padding: 4px 6px; white-space: nowrap; font-variant-numeric: tabular-nums; }
    #table td:last-child { width: 100%; min-width: 200px; max-width: 0; overflow: hidden; text-overflow: ellipsis; }
    #rows tr { cursor: pointer; }
    #rows tr:hover { background: var(--page); }
    #rows tr[aria-current=true] { background: var(--accent-wash); }
    #table td.channel { min-width: 105px; white-space: normal; overflow-wrap: anywhere; }
    #table td.fault { color: var(--tone); white-space: normal; overflow-wrap: anywhere; }
    #rows .pill.fine { background: none; font-weight: 400; }

    .about { padding: 10px 14px; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }
    .about p { color: var(--faint); font-size: 12.5px; }
    .hex {
      flex: none; max-height: 38%; padding: 8px 14px; overflow: auto;
      border-bottom: 1px solid var(--line); font: 12px/18px var(--mono); white-space: pre;
    }
    .hex > div { display: flex; }
    .hex .at { flex: none; min-width: 5ch; margin-right: 1ch; color: var(--faint); text-align: right; }
    .hex .digits { display: flex; flex: none; width: 50.5ch; }
    .hex .digits span { padding: 0 0.5ch; }
    .hex .digits span:nth-child(9) { margin-left: 1ch; }
    .hex .outer, .hex .masked { color: var(--faint); }
    .hex .error, .hex .warning { color: var(--tone); background: var(--wash); font-weight: 700; }
    .hex span.lit { color: var(--card); background: var(--accent); }
    .layers { flex: 1; overflow: auto; }
    .layers h3 {
      position: sticky; top: 0; display: flex; gap: 8px; align-items: baseline;
      padding: 6px 14px; background: var(--page);
    }
    .layers tr { scroll-margin-top: 34px; }
    .layers h3 small { margin-left: auto; color: var(--faint); font-size: 12px; font-weight: 400; }
    .layers p { padding: 4px 14px; color: var(--faint); overflow-wrap: anywhere; }
    .layers .hex { max-height: 200px; }
    .fields { table-layout: fixed; font: 12px/1.5 var(--mono); }
    .fields td { padding: 2px 8px; overflow-wrap: anywhere; }
    .fields td:first-child { width: 58px; color: var(--faint); }
    .fields td:nth-child(2) { width: 34%; }
    .fields small { display: inline-block; margin-left: 2ch; color: var(--faint); font-size: 11px; }
    .fields .minor { color: var(--faint); }
    .fields .error, .fields .warning { color: var(--tone); background: var(--wash); }
    .fields tr.lit { background: var(--accent-wash); box-shadow: inset 3px 0 var(--accent); }

    .meters { display: flex; flex-wrap: wrap; gap: 10px 28px; padding: 12px 10px; color: var(--faint); }
    .meters > div { flex: 1 1 160px; }
    .meters b { color: var(--text); }
    .meter { height: 6px; margin-top: 4px; overflow: hidden; border-radius: 3px; background: var(--line); }
    .meter div { height: 100%; background: var(--accent); }
    .coverage td:last-child { width: 100%; }
    .coverage code { display: inline-block; margin: 1px 0; padding: 0 6px; border-radius: 4px; background: var(--page); }

    @media (max-height: 820px) {
      body { padding-top: 12px; }
      h2 { margin-top: 12px; }
      .tiles { margin-top: 8px; }
      .tile { padding: 3px 14px; }
      #bars { height: 28px; }
      .list, #detail { height: max(400px, 100vh - 300px); }
    }
    @media (max-width: 1150px) {
      body { padding: 16px; }
      .split, .columns { grid-template-columns: minmax(0, 1fr); }
      .list { height: 400px; }
    }
    """
}
