// One style sheet serves the screen and the file. The screen has the app's colours, and the file brings its own.

export const REPORT_STYLE = `
.report { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2.5rem; font-variant-numeric: tabular-nums; }
.report :where(h2, h3, p, ul, ol, dl, dd, figure) { margin: 0; padding: 0; }
.report :where(ul, ol) { list-style: none; }
.report section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; align-content: start; }
.report h2 { font-size: 1.125rem; font-weight: 600; letter-spacing: -0.01em; }
.report h3 { font-size: 0.9375rem; font-weight: 600; overflow-wrap: anywhere; }
.report :where(a) { color: inherit; text-decoration: none; }
.report a:not([class]):hover { text-decoration: underline; }
.report code, .report .address { font: 0.75rem/1.5 ui-monospace, 'DejaVu Sans Mono', monospace; overflow-wrap: anywhere; }
.report summary { cursor: pointer; width: fit-content; padding: 0.25rem 0; font-size: 0.75rem; color: var(--color-muted); }
.report .hint { color: var(--color-muted); font-size: 0.8125rem; max-width: 52rem; overflow-wrap: anywhere; }
.report .panel { border: 1px solid var(--color-line); border-radius: 0.75rem; background: var(--color-surface); padding: 1rem; min-width: 0; }
.report .column { display: flex; flex-direction: column; gap: 0.625rem; min-width: 0; }
.report .spread { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.5rem; }
.report .halves { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); gap: 1rem; align-items: start; }
.report .halves.level { align-items: stretch; }
@media (width >= 64rem) { .report .halves.pictured { grid-template-columns: 3fr 2fr; } }
.report #problems > .column { margin-top: 0.75rem; }
.report .caution { border-left: 3px solid var(--color-warn); padding: 0.125rem 0.75rem; overflow-wrap: anywhere; }
.report .good { color: var(--color-good); }
.report .warn { color: var(--color-warn); }
.report .bad { color: var(--color-bad); }

.report .figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: 0.75rem; }
.report .figures .panel { padding: 0.75rem 1rem; }
.report .figures dt { font-size: 0.75rem; color: var(--color-muted); }
.report .figures dd { font-size: 1.625rem; line-height: 1.3; font-weight: 600; letter-spacing: -0.02em; }

.report .bars { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 0.5rem 0.75rem; align-items: center; }
.report .bars li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; }
.report .bars .thumbnail { width: 2.75rem; border-radius: 0.25rem; }
.report .bars .name { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.report .bar { display: block; height: 0.375rem; min-width: 0.25rem; margin-top: 0.125rem; border-radius: 1rem; background: var(--color-accent); }

.report .chips { display: flex; flex-wrap: wrap; gap: 0.375rem; }
.report .chips li { border-radius: 0.375rem; background: var(--color-sunken); padding: 0.125rem 0.5rem; font-size: 0.75rem; }
.report .badge { border: 1px solid; border-radius: 1rem; padding: 0 0.5rem; font-size: 0.75rem; font-weight: 500; white-space: nowrap; }
.report .thumbnail { display: block; width: 100%; aspect-ratio: 4 / 3; object-fit: cover; border: 1px solid var(--color-line); border-radius: 0.5rem; background: var(--color-sunken); }
.report .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(45%, 11rem), 1fr)); gap: 1rem 0.75rem; }
.report .cards.three { grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 0.5rem; }
.report .cards :is(b, .address) { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.report .cards b { margin-top: 0.375rem; font-weight: 500; }
.report .cards .address { color: var(--color-muted); }
.report .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 0.5rem; }

.report .pane { max-height: 24rem; overflow-y: auto; border: 1px solid var(--color-line); border-radius: 0.5rem; background: var(--color-sunken); }
.report .pane > div { position: relative; margin: auto; overflow: hidden; }
.report .pane img { display: block; width: 100%; height: 100%; }
.report .nothing { display: grid; place-items: center; min-height: 8rem; padding: 1rem; text-align: center; color: var(--color-muted); }
.report .block { position: absolute; display: block; border: 1.5px solid var(--mark); border-radius: 3px; --mark: #4f46e5; }
.report .block.shared { border-style: dashed; --mark: #5d6070; }
.report .block span { float: right; padding: 0 0.3rem; background: var(--mark); color: #fff; font-size: 0.625rem; line-height: 1.5; }

.report .verdict { border-left: 0.375rem solid; padding: 0.875rem 1.25rem; }
.report .verdict p { font-size: 1.25rem; font-weight: 600; letter-spacing: -0.01em; }
.report .cause h3 { font-size: 1rem; }
.report .cause .lead { display: flex; align-items: baseline; gap: 0.625rem; flex: 1 1 20rem; min-width: 0; }
.report .cause .proof { max-width: 56rem; }
.report .cause .sheet { margin-top: 0.5rem; }
.report .cause td > * + * { margin-top: 0.25rem; }
.report .value { overflow-wrap: anywhere; font-size: 0.8125rem; }
.report .crop { position: relative; overflow: hidden; aspect-ratio: 16 / 10; border: 1px solid var(--color-line); border-radius: 0.5rem; background: var(--color-sunken); }
.report .crop > div { position: absolute; }
.report .crop img { display: block; width: 100%; height: 100%; max-width: none; }
.report .crop.nothing { min-height: 0; }
.report .mark { position: absolute; outline: 3px solid #e11d48; outline-offset: 2px; border-radius: 2px; }

.report .sheet { padding: 0; overflow-x: auto; }
.report table { width: 100%; border-collapse: collapse; text-align: left; }
.report :is(th, td) { padding: 0.5rem 1rem; vertical-align: baseline; }
.report th { font-size: 0.75rem; font-weight: 500; color: var(--color-muted); }
.report td { border-top: 1px solid var(--color-line); min-width: 6rem; }
.report :is(.even, .wordy) { table-layout: fixed; min-width: 36rem; }
.report .wordy td { overflow-wrap: anywhere; }
.report .wordy th:not(:first-child, :last-child) { width: 7rem; }
.report .counts :is(th, td):not(:first-child) { text-align: right; }

.report .words { display: grid; gap: 0.375rem; overflow-wrap: anywhere; color: var(--color-muted); }
.report :is(del, ins) { color: var(--color-ink); border-radius: 0.2rem; padding: 0.05rem 0.15rem; text-decoration: none; }
.report del { background: color-mix(in srgb, var(--color-bad) 16%, transparent); }
.report ins { background: color-mix(in srgb, var(--color-good) 16%, transparent); }

@media print {
  .report { gap: 1.5rem; print-color-adjust: exact; }
  .report :is(article, .cards li, tr) { break-inside: avoid; }
  .report :is(h2, h3, .hint) { break-after: avoid; }
  .report .pane { overflow: hidden; }
}`;

export const FILE_STYLE = `
:root {
  --color-canvas: #f8f8fa; --color-surface: #fff; --color-sunken: #f1f1f5; --color-line: #e3e3ea; --color-ink: #1a1b23;
  --color-muted: #5d6070; --color-accent: #4f46e5; --color-good: #047857; --color-warn: #9a4a07; --color-bad: #be1d2d;
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--color-canvas); color: var(--color-ink); font: 0.875rem/1.45 Inter, ui-sans-serif, system-ui, 'Segoe UI', 'Noto Sans', sans-serif; }
body > header { background: var(--color-surface); border-top: 0.375rem solid var(--color-accent); border-bottom: 1px solid var(--color-line); }
body > header > div, body > main, body > footer { max-width: 72rem; margin: auto; padding: 2rem 1.25rem; }
body > header p, body > footer { margin-block: 0; color: var(--color-muted); }
h1 { margin: 0.25rem 0; font-size: 2rem; line-height: 1.2; font-weight: 650; letter-spacing: -0.025em; overflow-wrap: anywhere; }
@media print { body { background: none; } }`;
