import { FeatsiftError } from '../error.js';
import type { Comparison } from '../evaluation/compare.js';
import { checkOptions, type Given, option } from '../options/option.js';
import { custom } from '../options/values.js';
import type { Scores } from '../scorers/scorer.js';
import { Selection } from '../selectors/selection.js';
import { roleOptions } from '../sources/roles.js';
import type { Data } from '../sources/source.js';

export const plotOptions = {
  data: option(
    custom<Data>('a table', (value) => typeof value === 'object' && value !== null),
    'The table that was fitted. With it, a heat map shows every pair, and not only those that the selection records.',
  ),
  weights: roleOptions.weights,
};

export type PlotOptions = Given<typeof plotOptions>;

/** The plot that fits a selection, a scorer's scores or a comparison, as SVG. */
export async function plot(result: Selection | Scores | Comparison, options?: PlotOptions): Promise<string> {
  const fitted = checkOptions('plot', plotOptions, options);
  const { comparisonPlot, scoresPlot, selectionPlots } = await import('./plots/choose.js');
  if (result instanceof Selection) return (await selectionPlots(result, fitted))[0];
  if ('scores' in Object(result)) return scoresPlot(result as Scores);
  if ('guessing' in Object(result)) return comparisonPlot(result as Comparison);
  throw new FeatsiftError('INVALID_SELECTION', 'plot takes what fit, Selection.fromJSON, a scorer or compare gives.');
}
