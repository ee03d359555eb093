export { codec } from '../scorers/codec.js';
export { reliefF } from '../scorers/relief-f.js';
export { FOCISelector } from '../selectors/foci.js';
