// Chooses the split of the described node among some of the columns.
import { mark, release } from '../lib/arena';
import { array, at, get, set } from '../lib/arrays';
import { sortPresent } from '../lib/sort';
import { draws, shuffleStep } from './bag';
import { append, CUT, FEATURE, GAPS_RIGHT, LEAF, LISTED, listsLength } from './grove';
import { entries, keyOf, orderRows, recordOf } from './ordering';
import { byClass, leadingClass, nodeImpurity, nodeWeight } from './records';
import { bestCut, cutGain, cutLeftWeight, TIE } from './scan';
import { categorical, columnCount, topKeys } from './training';

/** Of the best split so far. */
export let splitGain: f64 = 0;
/** The keys on either side of its cut, if it is on numbers. */
export let keyBelow = 0;
export let keyAbove = 0;
/** What another split must gain to replace it. */
let bar: f64 = 0;

let featuresPerSplit = 0;
/** i32[columnCount], in the order in which they are tried. */
let features: usize = 0;
/** i32[columnCount]: a column is constant in every node that starts before this place in the bag. */
let constantUntil: usize = 0;
/** f64[]: the levels that the best split on a category sends right. */
let rightLevels: usize = 0;

export function prepareSplits(maxFeatures: i32): void {
  featuresPerSplit = maxFeatures;
  features = array<i32>(columnCount);
  constantUntil = array<i32>(columnCount);
  let mostLevels = 0;
  for (let feature = 0; feature < columnCount; feature++) {
    if (get<u8>(categorical, feature)) mostLevels = max(mostLevels, get<i32>(topKeys, feature));
  }
  rightLevels = array<f64>(mostLevels);
}

export function forgetLastTree(): void {
  for (let feature = 0; feature < columnCount; feature++) set<i32>(features, feature, feature);
  memory.fill(constantUntil, 0, columnCount << 2);
}

function accept(node: usize, feature: i32, handicap: f64): void {
  set<i32>(node, FEATURE, feature);
  splitGain = cutGain;
  bar = cutGain - handicap + TIE * nodeImpurity;
}

function acceptCut(node: usize, feature: i32, list: usize, last: i32, gapsRight: bool): void {
  accept(node, feature, 0);
  keyBelow = keyOf(list, last);
  keyAbove = keyOf(list, last + 1);
  set<i32>(node, CUT, (keyBelow + keyAbove) >> 1);
  set<i32>(node, LISTED, gapsRight ? GAPS_RIGHT : 0);
}

/** Gaps are tried on the left, which includes on their own, and on the right. If there are none, they follow the weight. */
function tryNumbers(node: usize, feature: i32, count: i32): void {
  let gaps = 0;
  while (keyOf(entries, gaps) == 0) gaps++;
  let last = bestCut(entries, count, bar);
  if (last >= 0) {
    acceptCut(node, feature, entries, last, gaps == 0 && 2 * cutLeftWeight <= nodeWeight);
    if (keyBelow == 0) set<i32>(node, CUT, 0);
  }
  if (gaps == 0) return;
  // Whatever a scan does not reach is on the right.
  const present = at<u64>(entries, gaps);
  last = bestCut(present, count - gaps, bar);
  if (last >= 0) acceptCut(node, feature, present, last, true);
}

/** Writes the mean target, or the leading class's share, of each level, and where its entries start. Gives their number. */
function levelMeans(count: i32, means: usize, starts: usize): i32 {
  const leader = byClass ? leadingClass() : 0;
  let levels = 0;
  for (let i = 0; i < count; levels++) {
    let weight: f64 = 0;
    let sum: f64 = 0;
    set<i32>(starts, levels, i);
    for (const key = keyOf(entries, i); i < count && keyOf(entries, i) == key; i++) {
      const record = recordOf(entries, i);
      weight += load<f64>(record);
      sum += byClass ? select<f64>(load<f64>(record), 0, load<i32>(record, 8) == leader) : load<f64>(record, 8);
    }
    set<f64>(means, levels, sum / weight);
  }
  set<i32>(starts, levels, count);
  return levels;
}

/** Fills `rightLevels` and gives their number. Levels that are not listed, the unseen among them, follow the weight. */
function listLighterSide(order: usize, starts: usize, levels: i32, last: i32): i32 {
  const beforeCut = array<bool>(levels);
  for (let place = 0, length = 0; place < levels; place++) {
    const level = get<i32>(order, place);
    set<bool>(beforeCut, level, length <= last);
    length += get<i32>(starts, level + 1) - get<i32>(starts, level);
  }
  const lighterBefore = 2 * cutLeftWeight < nodeWeight;
  let listed = 0;
  for (let level = 0; level < levels; level++) {
    if (get<bool>(beforeCut, level) != lighterBefore) continue;
    set<f64>(rightLevels, listed++, keyOf(entries, get<i32>(starts, level)));
  }
  return listed;
}

/**
 * Cuts the levels in the order of their means, which finds the best of all subsets for a number or two classes
 * (Breiman et al., 1984). By chance alone, each level can add impurity / (rows − 1) to the gain, as in the analysis of
 * variance, so every level past the second is a handicap of that much.
 */
function tryCategory(node: usize, feature: i32, count: i32, m: i32): void {
  const point = mark();
  const means = array<f64>(count);
  const starts = array<i32>(count + 1);
  const levels = levelMeans(count, means, starts);
  const order = array<i32>(levels);
  sortPresent(means, levels, array<f64>(levels), order);
  const list = at<u64>(entries, count);
  for (let place = 0, length = 0; place < levels; place++) {
    const level = get<i32>(order, place);
    const end = get<i32>(starts, level + 1);
    for (let i = get<i32>(starts, level); i < end; i++) set<u64>(list, length++, get<u64>(entries, i));
  }
  const rows = draws > 0 ? f64(m) : max(f64(m), nodeWeight);
  const handicap = (f64(levels - 2) * nodeImpurity) / (rows - 1);
  const last = bestCut(list, count, bar + handicap);
  if (last >= 0) {
    accept(node, feature, handicap);
    set<i32>(node, LISTED, listLighterSide(order, starts, levels, last));
  }
  release(point);
}

/**
 * Writes the best split of the rows from `start` to `end` of the bag into `node`, or LEAF as its feature. As in
 * scikit-learn, constant columns count as tried, but the search goes on until one varies.
 */
export function findSplit(node: usize, rows: usize, start: i32, end: i32): void {
  const m = end - start;
  // In a forest, a fixed order would give every tie to the first columns.
  const shuffled = draws > 0 || featuresPerSplit < columnCount;
  let varied = false;
  set<i32>(node, FEATURE, LEAF);
  bar = -Infinity;
  for (let tried = 0; tried < columnCount && (tried < featuresPerSplit || !varied) && bar < nodeImpurity; tried++) {
    if (shuffled) shuffleStep(features, tried, columnCount);
    const feature = get<i32>(features, tried);
    if (start < get<i32>(constantUntil, feature)) continue;
    const count = orderRows(feature, rows, m);
    if (keyOf(entries, 0) == keyOf(entries, count - 1)) {
      set<i32>(constantUntil, feature, end);
      continue;
    }
    varied = true;
    if (get<u8>(categorical, feature)) tryCategory(node, feature, count, m);
    else tryNumbers(node, feature, count);
  }
  if (get<i32>(node, FEATURE) == LEAF || get<i32>(node, LISTED) <= 0) return;
  set<i32>(node, CUT, listsLength);
  for (let i = 0; i < get<i32>(node, LISTED); i++) append(get<f64>(rightLevels, i));
}
