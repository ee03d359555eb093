import { chiSquaredStatistic, margins } from '../../math/contingency.js';
import { anova, linearFit } from '../../math/f-tests.js';
import { informationIn } from '../../scorers/information.js';
import { associationsWith } from '../../sources/association.js';
import type { Study } from '../../sources/study.js';
import type { Target } from '../../sources/target.js';
import { categoricalFeatures } from '../../sources/variable-types.js';
import { defaultOverlap } from '../overlap.js';

/** How much features tell about the target, and about one another. */
export interface Measures {
  /** One for each of the study's features. */
  readonly relevance: readonly number[];
  redundancy(chosen: string, others: readonly string[]): Promise<number[]>;
  /** Whether this redundancy means that one of the two is the other in different units. */
  isCopy(chosen: string, other: string, redundancy: number): boolean;
}

/** Stands for the infinite F of a perfect predictor, and is above any that rounding leaves meaningful. */
const MAX_F = 1e18;

async function fOfNumbers({ summaries }: Study, features: string[], { name, classes }: Target): Promise<number[]> {
  const tests = classes
    ? (await summaries.momentsByClass(features, classes)).map(anova)
    : (await summaries.comoments(features, name)).map(linearFit);
  return tests.map(({ score }) => score);
}

/** Against classes it is χ² over its degrees of freedom, which like F is about 1 by chance. */
async function fOfCategories({ summaries }: Study, features: string[], { name, classes }: Target): Promise<number[]> {
  if (!classes) return (await summaries.momentsByLevel(features, name)).map((groups) => anova(groups).score);
  return (await summaries.contingency(features, classes, Infinity)).map(margins).map((table) => {
    const freedom = (table.levels.length - 1) * (table.classes.length - 1);
    return freedom > 0 ? chiSquaredStatistic(table) / freedom : 0;
  });
}

/** F and absolute correlation, which need only summaries. */
export async function linearMeasures(study: Study, target: Target): Promise<Measures> {
  const { features, field, size } = study;
  const isText = (name: string): boolean => field(name).type === 'category';
  const ofText = (await fOfCategories(study, features.filter(isText), target)).values();
  const ofNumbers = (
    await fOfNumbers(
      study,
      features.filter((name) => !isText(name)),
      target,
    )
  ).values();
  return {
    relevance: features.map((name) => Math.min(MAX_F, (isText(name) ? ofText : ofNumbers).next().value as number)),
    redundancy: async (chosen, others) =>
      (await associationsWith(study, chosen, others, defaultOverlap(size))).map(Math.abs),
    isCopy: (chosen, other, redundancy) => redundancy === 1 && !isText(chosen) && !isText(other),
  };
}

/** Mutual information for both. A copy needs no rule here: it shares at least as much as it tells. */
export async function informationMeasures(study: Study, target: Target, k: number): Promise<Measures> {
  const categorical = await categoricalFeatures(study, 'auto');
  const information = informationIn(study, categorical, study.features, k);
  return {
    relevance: await information(study.features, target),
    async redundancy(name, others) {
      const classes = categorical.has(name) ? await study.summaries.levels(name, Infinity) : undefined;
      return information(others, { name, classes });
    },
    isCopy: () => false,
  };
}
