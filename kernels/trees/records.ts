// The targets of the node that is being split, as one 16-byte record a row: its weight (f64), and then either
// weight × (target − mean) (f64) or its class (i32). Classes are numbered afresh among those in the node, so that the
// work on a node does not grow with the classes elsewhere.
import { array, at, get, increase, set } from '../lib/arrays';
import { bagWeights } from './bag';
import { classCount, rowCount, targets } from './training';

export let records: usize = 0;
export let usesEntropy = false;
/** Whether the records hold classes. Gini impurity of two classes is twice the variance of 0 and 1, which is quicker. */
export let byClass = false;
export let nodeWeight: f64 = 0;
export let nodeMean: f64 = 0;
/** The weight times the impurity. */
export let nodeImpurity: f64 = 0;
export let nodeClassCount = 0;
/** i32[nodeClassCount]: the classes in the node. */
export let nodeClasses: usize = 0;
/** f64[nodeClassCount] */
export let classWeights: usize = 0;
/** Σ `concentration` of the class weights. */
export let nodeConcentration: f64 = 0;

/** i32[classCount]: each class's number in the node, and −1 between uses. */
let numbering: usize = 0;
/** f64[rowCount + 1]: i log₂ i. */
let wholeTerms: usize = 0;

export function prepareRecords(entropy: bool): void {
  usesEntropy = entropy;
  records = array<v128>(rowCount);
  nodeClasses = array<i32>(classCount);
  classWeights = array<f64>(classCount);
  numbering = array<i32>(classCount);
  memory.fill(numbering, 0xff, classCount << 2);
  if (!entropy) return;
  wholeTerms = array<f64>(rowCount + 1);
  for (let i = 0; i <= rowCount; i++) set<f64>(wholeTerms, i, i > 0 ? f64(i) * Math.log2(i) : 0);
}

/** w log₂ w for entropy, and w² for Gini impurity. */
export function concentration(weight: f64, entropy: bool): f64 {
  if (!entropy) return weight * weight;
  const whole = i32(weight);
  if (f64(whole) == weight && u32(whole) <= u32(rowCount)) return get<f64>(wholeTerms, whole);
  return weight > 0 ? weight * Math.log2(weight) : 0;
}

function describeNumbers(rows: usize, m: i32): void {
  // Measuring from one of the targets keeps the digits of timestamps, and gives exactly 0 where all are equal.
  const origin = get<f64>(targets, get<i32>(rows, 0));
  let total: f64 = 0;
  let sum: f64 = 0;
  for (let i = 0; i < m; i++) {
    const row = get<i32>(rows, i);
    const weight = get<f64>(bagWeights, row);
    const value = get<f64>(targets, row) - origin;
    v128.store(at<v128>(records, i), f64x2(weight, value));
    total += weight;
    sum += weight * value;
  }
  nodeWeight = total;
  nodeMean = origin + sum / total;
  centre(m, sum / total);
}

function centre(m: i32, mean: f64): void {
  let squares: f64 = 0;
  for (let i = 0; i < m; i++) {
    const record = at<v128>(records, i);
    const weight = load<f64>(record);
    const deviation = load<f64>(record, 8) - mean;
    v128.store(record, f64x2(weight, weight * deviation));
    squares += weight * deviation * deviation;
  }
  nodeImpurity = squares;
  byClass = false;
}

function describeClasses(rows: usize, m: i32): void {
  let count = 0;
  let total: f64 = 0;
  for (let i = 0; i < m; i++) {
    const row = get<i32>(rows, i);
    const weight = get<f64>(bagWeights, row);
    const label = i32(get<f64>(targets, row));
    if (get<i32>(numbering, label) < 0) {
      set<i32>(nodeClasses, count, label);
      set<f64>(classWeights, count, 0);
      set<i32>(numbering, label, count++);
    }
    const local = get<i32>(numbering, label);
    store<f64>(at<v128>(records, i), weight);
    store<i64>(at<v128>(records, i), local, 8);
    increase<f64>(classWeights, local, weight);
    total += weight;
  }
  let sum: f64 = 0;
  for (let local = 0; local < count; local++) {
    set<i32>(numbering, get<i32>(nodeClasses, local), -1);
    sum += concentration(get<f64>(classWeights, local), usesEntropy);
  }
  byClass = true;
  nodeWeight = total;
  nodeClassCount = count;
  nodeConcentration = sum;
  if (count == 1) nodeImpurity = 0;
  else nodeImpurity = usesEntropy ? concentration(total, true) - sum : total - sum / total;
}

/** The node's heaviest class, the first among ties, by its number in the node. */
export function leadingClass(): i32 {
  let leader = 0;
  for (let local = 1; local < nodeClassCount; local++) {
    const lead = get<f64>(classWeights, local) - get<f64>(classWeights, leader);
    if (lead > 0 || (lead == 0 && get<i32>(nodeClasses, local) < get<i32>(nodeClasses, leader))) leader = local;
  }
  return leader;
}

export function describeNode(rows: usize, m: i32): void {
  if (classCount == 0) describeNumbers(rows, m);
  else describeClasses(rows, m);
  if (classCount == 0 || nodeClassCount != 2 || usesEntropy) return;
  const leader = leadingClass();
  for (let i = 0; i < m; i++) {
    const record = at<v128>(records, i);
    store<f64>(record, f64(i32(load<i32>(record, 8) == leader)), 8);
  }
  centre(m, get<f64>(classWeights, leader) / nodeWeight);
}
