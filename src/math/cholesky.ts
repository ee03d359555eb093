/** A pivot below this share of its diagonal element is rounding: its unknown depends on the earlier ones. */
const DEPENDENT = 1e-13;

/**
 * Gives the function that solves Ax = b for a positive semi-definite A, given row by row, of which only the lower
 * triangle is read. An unknown that depends on earlier ones gets 0.
 */
export function choleskySolver(matrix: Float64Array): (b: Float64Array) => Float64Array {
  const d = Math.sqrt(matrix.length);
  const lower = matrix.slice();
  for (let i = 0; i < d; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = lower[i * d + j];
      for (let k = 0; k < j; k++) rest -= lower[i * d + k] * lower[j * d + k];
      if (j < i) lower[i * d + j] = rest / lower[j * d + j];
      else lower[i * d + i] = rest > DEPENDENT * matrix[i * d + i] ? Math.sqrt(rest) : Infinity;
    }
  }
  return (b) => {
    const x = b.slice();
    for (let i = 0; i < d; i++) {
      for (let k = 0; k < i; k++) x[i] -= lower[i * d + k] * x[k];
      x[i] /= lower[i * d + i];
    }
    for (let i = d - 1; i >= 0; i--) {
      x[i] /= lower[i * d + i];
      for (let k = 0; k < i; k++) x[k] -= lower[i * d + k] * x[i];
    }
    return x;
  };
}
