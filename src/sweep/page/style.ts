export const STYLE = `
:root { color-scheme: light dark; --page: light-dark(#f6f7fa, #14161d); --card: light-dark(#fff, #1d202a);
  --text: light-dark(#1c1f29, #e8eaf2); --faint: light-dark(#656b7e, #969cb1); --line: light-dark(#dfe2ea, #2f3343);
  --mark: light-dark(#3b6fd4, #6c9cf5); --second: light-dark(#d98a1f, #f0b254); --good: light-dark(#1d8a4b, #5ee08a);
  --bad: light-dark(#cf3347, #ff7385); }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1240px; padding: 32px 24px 160px; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1 { margin: 0; font-size: 28px; } h2 { margin: 44px 0 2px; font-size: 20px; } h3 { margin: 0; font-size: 14px; overflow-wrap: anywhere; }
p, small, figcaption, #heat span { color: var(--faint); } p { margin: 2px 0 12px; }
code, pre { font: 13px/1.5 ui-monospace, monospace; } pre { margin: 8px 0; white-space: pre-wrap; }
.cards { display: grid; gap: 12px; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); margin-top: 12px; }
.card, figure { margin: 0; padding: 12px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card small { display: block; line-height: 1.3; } .card:has(> svg) { display: flex; flex-direction: column; } .card svg { width: 100%; margin-top: auto; padding-top: 6px; }
.pictures, .lands { grid-template-columns: repeat(6, minmax(0, 1fr)); }
@media (width < 1000px) { .pictures, .lands { grid-template-columns: repeat(4, minmax(0, 1fr)); } }
@media (width < 600px) { .pictures, .lands { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
.headline { grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); } .headline b { display: block; font-size: 26px; }
figure img, #seeds img { width: 100%; aspect-ratio: 1; object-fit: contain; background: #14161d; border-radius: 4px; display: block; }
figure { padding: 8px; } figcaption { font-size: 12px; margin-top: 6px; line-height: 1.3; overflow-wrap: anywhere; }
svg text { font-size: 10px; fill: var(--faint); } svg rect { fill: var(--mark); } svg .ghost { fill: transparent; } svg .rule { stroke: var(--line); } svg .old { fill: none; stroke: var(--second); stroke-width: 1.5; }
.table { overflow-x: auto; } .table + .table { margin-top: 12px; }
table { width: 100%; border-collapse: collapse; background: var(--card); border: 1px solid var(--line); }
th, td { padding: 4px 10px; text-align: left; border-bottom: 1px solid var(--line); font-variant-numeric: tabular-nums; } th { font-size: 12px; color: var(--faint); }
.bar { position: relative; width: 100%; min-width: min(200px, 16vw); height: 12px; } .bar i { position: absolute; height: 100%; background: var(--mark); border-radius: 2px; }
.bar u { position: absolute; top: -3px; width: 2px; height: 18px; background: var(--second); }
.good { color: var(--good); } .bad { color: var(--bad); }
[data-seeds] { cursor: pointer; } [data-seeds]:hover, .chosen, :focus-visible { outline: 2px solid var(--second); outline-offset: -1px; }
#heat { display: grid; gap: 2px; margin-top: 12px; justify-content: start; font-size: 11px; } #heat i { height: 20px; background: var(--mark); border-radius: 2px; } #heat span { text-align: right; padding-right: 6px; }
select, button { font: inherit; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 6px; padding: 2px 8px; } button { cursor: pointer; } label + label { margin-left: 12px; }
#seeds { position: fixed; right: 16px; bottom: 16px; width: min(480px, 92vw); max-height: 80vh; overflow: auto; box-shadow: 0 8px 32px #0006; }
#seeds code { display: block; user-select: all; overflow-wrap: anywhere; } #seeds h3 { margin-bottom: 6px; } #seeds img { margin-top: 8px; max-height: 260px; } #close { float: right; }
`;
