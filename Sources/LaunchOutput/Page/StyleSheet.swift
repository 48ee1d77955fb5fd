let styleSheet = """
  :root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --text: #16181d; --quiet: #626977; --rule: #e3e5ea;
    --accent: 28, 105, 224; --second: #c2570c; --bad: #c92a2a; --good: #1a7f45; }
  @media (prefers-color-scheme: dark) {
    :root { --page: #0f1115; --card: #191c22; --text: #eceef2; --quiet: #9aa2b1; --rule: #2b303a;
      --accent: 96, 160, 255; --second: #f5a25d; --bad: #ff8181; --good: #5fd08f; }
  }
  * { box-sizing: border-box; }
  body { margin: 0; background: var(--page); color: var(--text); font-variant-numeric: tabular-nums;
    font: 14px/1.45 -apple-system, Inter, system-ui, sans-serif; }
  main { max-width: 1120px; margin: auto; padding: 28px 16px; display: grid; gap: 14px;
    grid-template-columns: minmax(0, 1fr); }
  h1 { margin: 0; font-size: 26px; letter-spacing: -.02em; }
  h2 { margin: 16px 0 0; font-size: 18px; }
  h3 { margin: 0 0 12px; font-size: 14px; }
  h1, h2, .rows > span, .figure span, .notes { overflow-wrap: anywhere; }
  h2 span { font-size: 13px; font-weight: 400; display: inline-block; }
  header p { margin: 2px 0 6px; }
  header p, h2 span, footer, th, i, .figure span, .legend, .notes, .none { color: var(--quiet); }
  footer, .legend, i { font-size: 12px; font-style: normal; }
  .card { background: var(--card); border: 1px solid var(--rule); border-radius: 12px; padding: 16px; min-width: 0; }
  .figures, .pair { display: grid; gap: 14px; }
  .figures { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
  .pair { grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); }
  .figure { display: grid; align-content: start; }
  .figure span { font-size: 13px; }
  .figure b { font-size: 30px; letter-spacing: -.02em; }
  .figure small { font-size: 15px; font-weight: 500; letter-spacing: 0; }
  .rows { display: grid; grid-template-columns: fit-content(45%) minmax(60px, 1fr) auto; gap: 12px;
    align-items: center; }
  .rows.flush { row-gap: 0; }
  .rows i { display: inline-block; min-width: 32px; }
  .rows.flush i { min-width: 48px; }
  .number { text-align: right; white-space: nowrap; }
  .legend { margin: 10px 0 0; }
  .changes h2 { margin: 0 0 8px; }
  .changes p, .changes ul { margin: 0; padding: 0; list-style: none; }
  .changes li { margin: 8px 0; padding-left: 10px; border-left: 3px solid; font-size: 15px; overflow-wrap: anywhere; }
  li.slower { border-color: var(--bad); }
  li.faster { border-color: var(--good); }
  .trends { display: grid; gap: 14px; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); }
  .trends h3 { display: flex; justify-content: space-between; gap: 10px; margin-bottom: 6px; font-size: 13px; }
  h3, .waterfall span { overflow-wrap: anywhere; }
  h3 i { font-weight: 400; }
  .trend { padding-left: 34px; }
  .release { stroke: var(--quiet); stroke-dasharray: 3 3; }
  .waterfall { display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; font-size: 13px; }
  .waterfall svg { grid-column: 1 / -1; margin-bottom: 7px; }
  .track { fill: var(--rule); opacity: .5; }
  rect.span { fill: rgb(var(--accent)); }
  rect.step { fill: var(--second); }
  span.step { padding-left: 12px; }
  svg { display: block; width: 100%; overflow: visible; }
  svg text { fill: var(--quiet); font-size: 11px; }
  .solid { fill: rgb(var(--accent)); }
  .grid { stroke: var(--rule); }
  .whisker { stroke: rgb(var(--accent)); stroke-width: 1.5; }
  .box { fill: rgba(var(--accent), .35); stroke: rgb(var(--accent)); }
  .median { stroke: var(--text); stroke-width: 2; }
  g { color: rgb(var(--accent)); }
  g.slower, b.slower { color: var(--bad); }
  g.faster, b.faster { color: var(--good); }
  g line { stroke: currentColor; stroke-width: 1.5; }
  g .gap { stroke-dasharray: 2 4; stroke-width: 1; }
  g circle { fill: currentColor; }
  .scroll { overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 13px; }
  th, td { padding: 6px 8px; text-align: left; white-space: nowrap; border-bottom: 1px solid var(--rule); }
  th { font-weight: 500; font-size: 12px; }
  .wrap { white-space: normal; overflow-wrap: anywhere; min-width: 120px; }
  th:first-child, td:first-child { padding-left: 0; }
  tbody tr:last-child td { border-bottom: 0; }
  .heat { background: rgba(var(--accent), var(--heat)); }
  .notes { margin: 14px 0 0; padding-left: 18px; font-size: 13px; }
  """
