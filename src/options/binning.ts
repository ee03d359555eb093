import { option } from './option.js';
import { integer } from './values.js';

export const binningOptions = {
  nBins: option(
    integer(2, 10_000),
    'Cut a numeric column with more distinct values than this into as many equally full bins.',
    10,
  ),
};
