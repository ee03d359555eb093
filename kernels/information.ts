// Nearest-neighbour estimates of mutual information, in nats. Call `tabulateDigamma` once, before the others.
export { withClasses } from './information/classes';
export { withNumber } from './information/numbers';
export { tabulateDigamma } from './information/windows';
export { allocate, mark, release } from './lib/arena';
