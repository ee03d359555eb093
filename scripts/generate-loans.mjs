// Writes examples/loans.csv: invented loans whose risk depends on the credit score, the debt ratio, late payments
// and the purpose. The other columns are related to those, copied, constant or noise.
import { writeFileSync } from 'node:fs';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const generator = xoroshiro128plus(7);
generator.jump();
const uniform = () => uniformFloat64(generator);
const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
const oneOf = (values) => values[Math.floor(uniform() * values.length)];
const roundTo = (step, value) => Math.round(value / step) * step;
const withGaps = (share, value) => (uniform() < share ? '' : value);

const PURPOSE_RISK = { car: -0.7, home: -0.9, education: 0.2, business: 1.1 };

function loan(index) {
  const [standing, burden, wealth] = [normal(), normal(), normal()];
  const age = 22 + Math.floor(45 * uniform());
  const amount = roundTo(100, 12_000 * Math.exp(0.5 * normal()));
  const latePayments = oneOf([0, 0, 0, 0, 0, 1, 1, 2, 3]);
  const purpose = oneOf(Object.keys(PURPOSE_RISK));
  const logOdds = -2.2 - 1.3 * standing + 1.1 * burden + 0.8 * latePayments + PURPOSE_RISK[purpose];
  return {
    loan_id: `L${1001 + index}`,
    age,
    years_employed: withGaps(0.08, Math.max(0, Math.round(0.7 * (age - 22) + 3.5 * normal()))),
    income: withGaps(0.05, roundTo(100, 48_000 * Math.exp(0.4 * wealth))),
    amount,
    principal: amount,
    credit_score: Math.round(670 + 55 * standing),
    interest_rate: (9 - 1.6 * standing + 0.8 * normal()).toFixed(2),
    debt_ratio: (0.3 * Math.exp(0.3 * burden)).toFixed(3),
    late_payments: latePayments,
    purpose,
    region: oneOf(['north', 'south', 'east', 'west']),
    currency: 'EUR',
    default: Number(uniform() < 1 / (1 + Math.exp(-logOdds))),
  };
}

const loans = Array.from({ length: 600 }, (_, index) => loan(index));
const lines = [Object.keys(loans[0]), ...loans.map(Object.values)].map((cells) => `${cells.join(',')}\n`);
writeFileSync('examples/loans.csv', lines.join(''));
