// The definitions, written as plainly as possible.
export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const isPresent = (value) => value !== null && (typeof value === 'string' || Number.isFinite(value));

export function centred(values) {
  const shifted = values.map((value) => value - values[0]);
  const mean = sum(shifted) / values.length;
  return shifted.map((value) => value - mean);
}

export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));

export function shared(a, b) {
  const both = (_, i) => isPresent(a[i]) && isPresent(b[i]);
  return [a.filter(both), b.filter(both)];
}

export function pearson(a, b) {
  const [x, y] = [centred(a), centred(b)];
  return dot(x, y) / Math.sqrt(dot(x, x)) / Math.sqrt(dot(y, y)) || 0;
}

export const midranks = (values) =>
  values.map((value) => sum(values.map((other) => (other < value) + (other === value) / 2)));
export const spearman = (a, b) => pearson(midranks(a), midranks(b));

export function kendall(a, b) {
  const signs = (values) => values.flatMap((value, i) => values.slice(0, i).map((other) => Math.sign(value - other)));
  const [x, y] = [signs(a), signs(b)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y)) || 0;
}

export function anovaF(x, y) {
  const [values, labels] = shared(x, y);
  const all = centred(values);
  const groups = [...new Set(labels)].map((label) => all.filter((_, i) => labels[i] === label));
  const between = sum(groups.map((group) => sum(group) ** 2 / group.length));
  const within = sum(groups.map((group) => dot(centred(group), centred(group))));
  return groups.length < 2 || values.length === groups.length
    ? 0
    : between / (groups.length - 1) / (within / (values.length - groups.length)) || 0;
}

/** Each row's bin, as a label. */
export function bins(x, nBins) {
  const sorted = x.filter(isPresent).sort((a, b) => a - b);
  if (new Set(sorted).size <= nBins) return x.map((value) => (isPresent(value) ? String(value) : 'gap'));
  const edges = Array.from({ length: nBins }, (_, k) => sorted[Math.ceil((k * (sorted.length - 1)) / nBins)]);
  return x.map((value) => {
    if (!isPresent(value)) return 'gap';
    return edges.filter((edge) => edge === value).length > 1
      ? `just ${value}`
      : `from ${edges.findLast((edge) => edge <= value)}`;
  });
}

export function chiSquared(levels, classes) {
  const count = (test) => levels.filter(test).length;
  const cell = (level, label) => {
    const expected = (count((own) => own === level) * count((_, i) => classes[i] === label)) / levels.length;
    return (count((own, i) => own === level && classes[i] === label) - expected) ** 2 / expected;
  };
  return sum([...new Set(levels)].flatMap((level) => [...new Set(classes)].map((label) => cell(level, label))));
}
