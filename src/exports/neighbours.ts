export { codec } from '../scorers/codec.js';
export { mutualInfo } from '../scorers/mutual-info.js';
export { reliefF } from '../scorers/relief-f.js';
export { FOCISelector } from '../selectors/foci.js';
export { MRMR } from '../selectors/mrmr.js';
