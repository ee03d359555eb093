export { reliefF } from '../scorers/relief-f.js';
