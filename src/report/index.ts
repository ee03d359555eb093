export { decisionsCsv } from './decisions.js';
export { toPng } from './png.js';
