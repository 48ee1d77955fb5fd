let styleSheet = """
  :root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --text: #16181d; --quiet: #626977; --rule: #e3e5ea;
    --accent: #1c69e0; --before: #b9bfca; --bad: #c92a2a; --good: #1a7f45; }
  @media (prefers-color-scheme: dark) {
    :root { --page: #0f1115; --card: #191c22; --text: #eceef2; --quiet: #9aa2b1; --rule: #2b303a;
      --accent: #60a0ff; --before: #565e6d; --bad: #ff8181; --good: #5fd08f; }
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
  .news { display: grid; gap: 12px; }
  .news p { margin: 0; padding-left: 12px; border-left: 4px solid var(--before); font-size: 15px; color: var(--text); }
  .news .lead { font-size: 20px; line-height: 1.35; font-weight: 600; letter-spacing: -.01em; }
  .news .slower { border-color: var(--bad); }
  .slower { color: var(--bad); font-weight: 600; }
  .news .more { font-weight: 400; }
  .faster { color: var(--good); font-weight: 600; }
  .exceptions { margin: 10px 0 0; padding-left: 18px; }
  .number { text-align: right; white-space: nowrap; }
  .trend { padding: 12px 0 0 34px; }
  .phases { display: grid; grid-template-columns: 1fr auto; gap: 2px 12px; margin-top: 12px; font-size: 13px; }
  .phases svg { grid-column: 1 / -1; margin-bottom: 8px; }
  .step { padding-left: 12px; }
  svg { display: block; width: 100%; overflow: visible; }
  svg text { fill: var(--quiet); font-size: 11px; }
  line.grid { stroke: var(--rule); }
  .release { stroke: var(--quiet); stroke-dasharray: 3 3; }
  g line { stroke: var(--accent); stroke-width: 1.5; }
  g circle, .now { fill: var(--accent); }
  .before { fill: var(--before); }
  g line.bad { stroke: var(--bad); }
  g circle.bad, rect.bad { fill: var(--bad); }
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
    .news .lead { font-size: 17px; }
    th, td { padding-left: 5px; font-size: 11.5px; }
  }
  """
