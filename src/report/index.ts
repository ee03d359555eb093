export { decisionsCsv } from './decisions.js';
export { type PlotOptions, plot } from './plot.js';
export { toPng } from './png.js';
export { type ReportOptions, report } from './report.js';
