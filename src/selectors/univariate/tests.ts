import { margins, pearsonChiSquared, smallestExpected, williamsG } from '../../math/contingency.js';
import { anova, linearFit } from '../../math/f-tests.js';
import type { TestResult } from '../../math/test-result.js';
import type { Study } from '../../sources/study.js';
import { categoricalFeatures, type VariableType } from '../../sources/variable-types.js';

export type TestName = 'chi-squared' | 'G-test' | 'ANOVA' | 'F-regression';
export type NamedResult = TestResult & { readonly test: TestName };

/** Below this expected count, Pearson's p-value is far too small. */
const RARE = 5;

async function testLevels(
  { summaries, target }: Study<'any'>,
  features: string[],
  type: VariableType,
): Promise<NamedResult[]> {
  if (!target.classes) {
    const byLevel = await summaries.momentsByLevel(features, target.name);
    return byLevel.map((groups) => ({ test: 'ANOVA', ...anova(groups) }));
  }
  const tables = await summaries.contingency(features, target.classes, Infinity);
  return tables
    .map(margins)
    .map((table) =>
      type === 'auto' && smallestExpected(table) < RARE
        ? { test: 'G-test', ...williamsG(table) }
        : { test: 'chi-squared', ...pearsonChiSquared(table) },
    );
}

async function testNumbers({ summaries, target }: Study<'any'>, features: string[]): Promise<NamedResult[]> {
  if (target.classes) {
    const byClass = await summaries.momentsByClass(features, target.classes);
    return byClass.map((groups) => ({ test: 'ANOVA', ...anova(groups) }));
  }
  const comoments = await summaries.comoments(features, target.name);
  return comoments.map((pair) => ({ test: 'F-regression', ...linearFit(pair) }));
}

/** Gives each feature the test that fits its type and the target's. */
export async function testByType(study: Study<'any'>, featureType: VariableType): Promise<NamedResult[]> {
  const categorical = await categoricalFeatures(study, featureType);
  const continuous = study.features.filter((name) => !categorical.has(name));
  const ofLevels = (await testLevels(study, [...categorical], featureType)).values();
  const ofNumbers = (await testNumbers(study, continuous)).values();
  return study.features.map((name) => (categorical.has(name) ? ofLevels : ofNumbers).next().value as NamedResult);
}
