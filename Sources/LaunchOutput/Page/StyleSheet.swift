let styleSheet = """
  :root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --text: #16181d; --quiet: #626977; --rule: #e3e5ea;
    --accent: #1c69e0; --before: #b9bfca; --bad: #c92a2a; --good: #1a7f45; --tail: #b4690e; }
  @media (prefers-color-scheme: dark) {
    :root { --page: #0f1115; --card: #191c22; --text: #eceef2; --quiet: #9aa2b1; --rule: #2b303a;
      --accent: #60a0ff; --before: #565e6d; --bad: #ff8181; --good: #5fd08f; --tail: #f0b45a; }
  }
  * { box-sizing: border-box; }
  body { margin: 0; background: var(--page); color: var(--text); font-variant-numeric: tabular-nums;
    font: 14px/1.45 -apple-system, Inter, system-ui, sans-serif; }
  main { max-width: 1120px; margin: auto; padding: 28px 16px; display: grid; gap: 14px;
    grid-template-columns: minmax(0, 1fr); }
  h1 { margin: 0; font-size: 22px; letter-spacing: -.02em; }
  h2 { margin: 0; font-size: 16px; }
  h1, h2, p, li, .phases span, td:first-child { overflow-wrap: anywhere; }
  header p { margin: 2px 0 4px; }
  header p, footer, th, i, .caption { color: var(--quiet); }
  footer, .caption { font-size: 12px; }
  i { font-style: normal; }
  .caption { margin: 2px 0 0; }
  .card { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 16px; min-width: 0; }
  div.grid { display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(min(330px, 100%), 1fr)); }
  h3 { margin: 0; font-size: 13px; }
  .news > p { margin: 0 0 8px; }
  .news > .caption { margin: 10px 0 0; }
  .news > p:last-child { margin-bottom: 0; }
  .lead { font-size: 20px; line-height: 1.35; font-weight: 600; letter-spacing: -.01em; }
  .more { font-size: 16px; font-weight: 600; }
  .finding { border-top: 1px solid var(--rule); }
  .finding > summary, div.finding > p { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 10px;
    align-items: baseline; margin: 0; padding: 10px 0; font-size: 15px; font-weight: 400; overflow-wrap: anywhere; }
  .finding > summary::-webkit-details-marker { display: none; }
  .finding > summary::after { content: "Evidence ▸"; color: var(--accent); font-size: 12px; }
  .finding[open] > summary::after { content: "Evidence ▾"; }
  .status { padding: 1px 8px; border-radius: 9px; font-size: 12px; font-weight: 600; border: 1px solid; white-space: nowrap; }
  .open { color: var(--card); background: var(--bad); border-color: var(--bad); }
  .fixed { color: var(--good); }
  .beta { color: var(--quiet); padding: 0 5px; font-size: 10px; }
  div.evidence { gap: 20px 32px; margin: 12px 0 18px; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); }
  .key { display: inline-block; width: 9px; height: 9px; border-radius: 2px; margin-right: 4px; background: var(--line); }
  .key + .key, .key:not(:first-child) { margin-left: 8px; }
  .parts { display: grid; grid-template-columns: fit-content(45%) minmax(0, 1fr) auto; gap: 2px 10px; align-items: center;
    margin-top: 8px; font-size: 12px; overflow-wrap: anywhere; }
  .example { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 3px 10px; margin-top: 10px; font-size: 12px;
    overflow-wrap: anywhere; }
  .example svg, .example code, .phases div { grid-column: 1 / -1; }
  .example code { color: var(--quiet); font-size: 11px; }
  .version { white-space: nowrap; }
  .slower { color: var(--bad); font-weight: 600; }
  .faster { color: var(--good); font-weight: 600; }
  .unsure { color: var(--quiet); }
  .number { text-align: right; white-space: nowrap; }
  .trend { padding: 6px 0 0 38px; }
  .phases { display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; margin-top: 12px; font-size: 13px; }
  .phases div { display: grid; gap: 2px; margin-bottom: 8px; }
  .chart { margin-top: 10px; }
  svg { display: block; width: 100%; overflow: visible; }
  svg text { fill: var(--quiet); font-size: 11px; }
  line.grid { stroke: var(--rule); }
  .release { stroke: var(--quiet); stroke-dasharray: 3 3; }
  .before { --line: var(--before); }
  .now, .p50 { --line: var(--accent); }
  .p90 { --line: var(--tail); }
  .bad, .failures { --line: var(--bad); }
  g line { stroke: var(--line); stroke-width: 1.5; }
  g circle, rect, .area { fill: var(--line); }
  .example rect { stroke: var(--card); }
  .area { fill-opacity: .6; stroke: var(--line); vector-effect: non-scaling-stroke; }
  .area.bad { fill-opacity: .15; stroke-width: 1.5; }
  rect.shade { fill: var(--bad); opacity: .13; }
  summary { font-weight: 600; cursor: pointer; }
  .scroll { overflow-x: auto; margin-top: 8px; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; }
  th, td { padding: 6px 0 6px 12px; text-align: left; border-bottom: 1px solid var(--rule); }
  th { font-weight: 500; font-size: 12px; vertical-align: bottom; }
  th.number { white-space: normal; }
  th:first-child, td:first-child { padding-left: 0; min-width: 44px; }
  details td:first-child { min-width: 140px; }
  tbody tr:last-child td { border-bottom: 0; }
  @media (max-width: 480px) {
    .card { padding: 12px; }
    .lead { font-size: 17px; }
    .finding > summary, div.finding > p { font-size: 14px; gap: 8px; }
    .finding > summary::after { content: "▸"; }
    .finding[open] > summary::after { content: "▾"; }
    th, td { padding-left: 5px; font-size: 11.5px; }
  }
  """
