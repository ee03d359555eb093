import type { Comparison } from '../../evaluation/compare.js';
import type { Scores } from '../../scorers/scorer.js';
import type { Clustering } from '../../selectors/corr-var-clus.js';
import { type AnySelection, type Fitted, OUTCOMES } from '../findings.js';
import { correlationFigure } from './correlations.js';
import { dendrogram } from './dendrogram.js';
import { draw, type Figure } from './figure.js';
import { eliminationCurve, heldOut } from './held-out.js';
import { ranking } from './ranking.js';
import { scorePath } from './score-path.js';

const SIGNIFICANCE = 'significance, −log10 p';
const significance = (logP: number): number => 0 - logP / Math.LN10;

/** The figures of a decision that columns can be ranked by, in order of preference. */
const MEASURES: readonly [field: string, title: string, axis: string, scale?: (value: number) => number][] = [
  ['importance', 'Columns by importance', 'importance'],
  ['logPValue', 'Columns by significance', SIGNIFICANCE, significance],
  ['vif', 'Columns by variance inflation', 'variance inflation factor'],
  ['share', 'Columns by their commonest value', 'share of the rows that hold it'],
  ['score', 'Columns by score', 'score'],
];

const PATH_SCORES: Readonly<Record<string, string>> = {
  FOCISelector: 'dependence, T',
  AUCStepwiseLogit: 'AUC',
  MRMR: 'relevance against redundancy',
};

function rankedDecisions({ decisions }: AnySelection): Figure | undefined {
  for (const [field, title, axis, scale = Number] of MEASURES) {
    const entries = decisions.flatMap(({ feature, outcome, rank, [field]: value }) =>
      typeof value === 'number' ? { feature, outcome, value: scale(value), rank: rank as number | undefined } : [],
    );
    if (entries.length > 0) return ranking(title, axis, entries);
  }
  return undefined;
}

function outcomeCounts({ decisions }: AnySelection): Figure {
  const counts = OUTCOMES.map((outcome) => ({
    feature: outcome,
    outcome,
    value: decisions.filter((decision) => decision.outcome === outcome).length,
  }));
  return {
    ...ranking('Columns by outcome', 'columns', counts),
    subtitle: 'Passed columns stay without being judged.',
    legend: [],
  };
}

/** The plots of a selection as SVG, the most telling first. */
export async function selectionPlots(selection: AnySelection, fitted: Fitted): Promise<string[]> {
  const { selector, clusters, order, scorePath: path, curve, evidence, selected, options } = selection;
  const figures = [
    clusters?.length &&
      dendrogram(selection as Clustering, selected, options.signed ? 'distance, 1 − r' : 'distance, 1 − |r|'),
    selector === 'SmartCorrelatedSelection' && (await correlationFigure(selection, fitted)),
    order && path?.length ? scorePath(order, path, PATH_SCORES[selector] ?? 'score') : rankedDecisions(selection),
    curve?.length && eliminationCurve(curve, selected.length),
    evidence && heldOut('The evidence', [{ ...evidence.selected, name: 'this procedure' }], evidence),
  ].filter((figure): figure is Figure => Boolean(figure));
  return (figures.length > 0 ? figures : [outcomeCounts(selection)]).map(draw);
}

export function scoresPlot({ features, scores, logPValues }: Scores): string {
  const values = logPValues?.map(significance) ?? scores;
  const entries = features.map((feature, i) => ({ feature, value: values[i] }));
  return draw(
    logPValues
      ? ranking('Columns by significance', SIGNIFICANCE, entries)
      : ranking('Columns by score', 'score', entries),
  );
}

export const comparisonPlot = (comparison: Comparison): string =>
  draw(heldOut('Selectors compared', comparison.selectors, comparison));
