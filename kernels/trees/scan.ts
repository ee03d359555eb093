// Finds the best place to cut a list of entries in two. A cut's gain is the fall in weight × impurity.
import { array, get, set } from '../lib/arrays';
import { keyOf, recordOf } from './ordering';
import {
  byClass,
  classWeights,
  concentration,
  nodeClassCount,
  nodeConcentration,
  nodeImpurity,
  nodeWeight,
  usesEntropy,
} from './records';
import { classCount } from './training';

/** Gains closer than this share of the node's impurity are tied, and the first stands. */
export const TIE: f64 = 1e-12;

/** Of the last cut that was found. */
export let cutGain: f64 = 0;
export let cutLeftWeight: f64 = 0;

let minLeafWeight: f64 = 0;
let leftWeights: usize = 0;

export function prepareScan(leastWeight: f64): void {
  minLeafWeight = leastWeight;
  leftWeights = array<f64>(classCount);
}

function allowed(list: usize, i: i32, left: f64, right: f64): bool {
  return keyOf(list, i) != keyOf(list, i + 1) && left >= minLeafWeight && right >= minLeafWeight && right > 0;
}

/** With s the left sum of deviations from the node's mean, the gain is s² × total / (left × right). */
function scanNumbers(list: usize, count: i32, least: f64): i32 {
  const total = nodeWeight;
  let bar = least / total;
  let found = -1;
  let left: f64 = 0;
  let sum: f64 = 0;
  for (let i = 0; i < count - 1; i++) {
    const record = recordOf(list, i);
    left += load<f64>(record);
    sum += load<f64>(record, 8);
    const right = total - left;
    if (sum * sum > bar * left * right && inline.always(allowed(list, i, left, right))) {
      cutGain = (sum * sum * total) / (left * right);
      cutLeftWeight = left;
      bar = (cutGain + TIE * nodeImpurity) / total;
      found = i;
    }
  }
  return found;
}

/** Each side's sum over the classes changes in one term at a time, so the number of classes costs nothing. */
function scanClasses(list: usize, count: i32, least: f64, entropy: bool): i32 {
  const total = nodeWeight;
  const lefts = leftWeights;
  const totals = classWeights;
  // With Σ a side's concentration, its purity is Σ/w for Gini and Σ − w log w for entropy. The gain is the rise in purity.
  const before = entropy ? -nodeImpurity : nodeConcentration / total;
  let bar = least + before;
  let found = -1;
  let left: f64 = 0;
  let leftSum: f64 = 0;
  let rightSum = nodeConcentration;
  for (let local = 0; local < nodeClassCount; local++) set<f64>(lefts, local, 0);
  for (let i = 0; i < count - 1; i++) {
    const record = recordOf(list, i);
    const weight = load<f64>(record);
    const local = load<i32>(record, 8);
    const had = get<f64>(lefts, local);
    const rest = get<f64>(totals, local) - had;
    set<f64>(lefts, local, had + weight);
    left += weight;
    const right = total - left;
    let purity: f64;
    if (entropy) {
      leftSum += concentration(had + weight, true) - concentration(had, true);
      rightSum += concentration(rest - weight, true) - concentration(rest, true);
      purity = leftSum - concentration(left, true) + (rightSum - concentration(right, true));
    } else {
      leftSum += weight * (had + had + weight);
      rightSum -= weight * (rest + rest - weight);
      purity = (leftSum * right + rightSum * left) / (left * right);
    }
    if (purity > bar && inline.always(allowed(list, i, left, right))) {
      cutGain = purity - before;
      cutLeftWeight = left;
      bar = purity + TIE * nodeImpurity;
      found = i;
    }
  }
  return found;
}

/** The last entry on the left of the best cut that gains more than `least`, or −1 if none does. */
export function bestCut(list: usize, count: i32, least: f64): i32 {
  if (!byClass) return scanNumbers(list, count, least);
  if (usesEntropy) return inline.always(scanClasses(list, count, least, true));
  return inline.always(scanClasses(list, count, least, false));
}
