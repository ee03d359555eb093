import { option } from '../options/option.js';
import { integer } from '../options/values.js';
import type { Size } from '../sources/source.js';

export const overlapOptions = {
  minOverlap: option(
    integer(2),
    'A pair that shares fewer rows counts as uncorrelated. By default half the rows, from 3 to 30.',
  ),
};

export const defaultOverlap = ({ weight }: Size): number => Math.max(3, Math.min(30, Math.floor(weight / 2)));
