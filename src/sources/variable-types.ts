import { option } from '../options/option.js';
import { choice } from '../options/values.js';
import type { Study } from './study.js';
import { examineTarget, type Target } from './target.js';

export type VariableType = 'auto' | 'categorical' | 'continuous';

const types = () => choice<VariableType>('auto', 'categorical', 'continuous');

export const featureTypeOptions = {
  featureType: option(
    types(),
    'How to take the features. With auto, text and two-valued columns are categorical.',
    'auto',
  ),
};

export const labelTypeOptions = {
  labelType: option(
    types(),
    'How to take the target. With auto, text and up to 20 whole numbers are categorical.',
    'auto',
  ),
};

/** The features that count as categories. Text always does. */
export async function categoricalFeatures(
  { features, summaries, field }: Study,
  type: VariableType,
): Promise<Set<string>> {
  if (type === 'categorical') return new Set(features);
  const numeric = features.filter((name) => field(name).type !== 'category');
  const distinct = type === 'auto' ? await summaries.distinct(numeric, 2) : [];
  const continuous = new Set(numeric.filter((_, i) => distinct[i] !== 2));
  return new Set(features.filter((name) => !continuous.has(name)));
}

/** The target as `labelType` has it, for a method that takes both kinds. */
export async function targetOfType(method: string, study: Study<'any'>, type: VariableType): Promise<Target> {
  if (type === 'auto') return study.target;
  const need = type === 'categorical' ? 'classes' : 'number';
  return examineTarget(method, need, study.field(study.target.name), study.summaries, study.size.rows);
}
