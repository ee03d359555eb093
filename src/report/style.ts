export const STYLE = `
:root { --ink: #1b2430; --muted: #5b6675; --line: #dfe3e8; --wash: #f4f6f8; --blue: #0072b2; }
* { box-sizing: border-box; }
body { max-width: 1000px; margin: 0 auto; padding: 36px 32px 64px; background: #fff; color: var(--ink);
  font: 15px/1.5 Arial, Helvetica, sans-serif; }
h1 { margin: 0; font-size: 30px; line-height: 1.2; overflow-wrap: anywhere; }
h1 span { color: var(--muted); font-weight: normal; }
h2 { margin: 40px 0 8px; font-size: 19px; break-after: avoid; }
p { margin: 8px 0; overflow-wrap: anywhere; }
h1 + p, .settings, output { color: var(--muted); }
code, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 8px 0; padding: 12px 14px; border-radius: 6px; background: var(--wash); white-space: pre-wrap;
  overflow-wrap: anywhere; user-select: all; }
.settings { font-size: 13px; }
.note { padding: 8px 12px; border-left: 3px solid #e69f00; background: #fdf6e7; }
.chips { display: flex; flex-wrap: wrap; gap: 6px; margin: 16px 0; padding: 0; list-style: none; }
.chips li, td span { padding: 1px 9px; border: 1px solid transparent; border-radius: 12px; overflow-wrap: anywhere; }
td span { white-space: nowrap; }
li.kept, span.kept { background: #e0eff8; color: #004f7c; font-weight: 600; }
li.passed, span.passed { border-color: #8fbfdc; color: #004f7c; }
li.dropped { background: #e9ecf0; }
.chips li:not([class]) { padding-inline: 0 4px; }
span.dropped { color: var(--muted); }
figure { margin: 20px -20px 0; break-inside: avoid; }
figure > svg { display: block; width: 100%; max-width: 900px; height: auto; }
input { width: 260px; max-width: 100%; margin-right: 8px; padding: 6px 10px; border: 1px solid #b4bcc7;
  border-radius: 6px; font: inherit; }
.scroll { overflow: auto; }
.scroll:has(tr:nth-child(61)) { max-height: 80vh; }
.evidence { max-width: 440px; margin: 16px 0; }
table { width: 100%; border-spacing: 0; font-size: 13.5px; }
th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { position: sticky; top: 0; background: #fff; border-color: var(--ink); white-space: nowrap; }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
th button:hover { color: var(--blue); }
th[aria-sort=ascending] button::after { content: ' ↑'; }
th[aria-sort=descending] button::after { content: ' ↓'; }
#decisions td:first-child { max-width: 20em; font-weight: 600; overflow-wrap: break-word; }
#decisions td:nth-child(3) { min-width: 16em; overflow-wrap: anywhere; }
#decisions td:nth-child(n + 4) { max-width: 16em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.reading .scroll { max-height: 20em; }
.reading td:last-child { width: 75%; color: var(--muted); overflow-wrap: anywhere; }
@media print {
  @page { margin: 16mm; }
  body { padding: 0; font-size: 10pt; print-color-adjust: exact; }
  table { font-size: 7.5pt; }
  th, td { padding: 2px 6px 2px 0; }
  th { position: static; white-space: normal; }
  figure { margin-inline: 0; }
  figure > svg { max-height: 240mm; }
  .scroll { max-height: none !important; overflow: visible; }
  .tools { display: none; }
  #decisions tr { display: table-row; break-inside: avoid; }
  .whole { break-inside: avoid; }
}
`;
