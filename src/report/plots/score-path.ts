import { dot, gridX, line, ruleY, text } from '@observablehq/plot';
import { counted } from '../../error.js';
import { cellText } from '../grid.js';
import { type Figure, label, MUTED, marginFor, PALETTE, ROW } from './figure.js';

const MAX_STEPS = 40;

/** The score of a forward search after each feature that it added. */
export function scorePath(order: readonly string[], scores: readonly number[], measure: string): Figure {
  const steps = order.map((feature, i) => ({ feature, step: i + 1, score: scores[i] }));
  const stride = Math.ceil(steps.length / MAX_STEPS);
  const named = steps.filter(({ step }) => (step - 1) % stride === 0);
  const name = ({ step, feature }: (typeof steps)[number]): string => `${step}. ${label(feature)}`;
  const some = stride > 1 ? ` One step in ${stride} is named.` : '';
  return {
    title: `The search, in ${counted(steps.length, 'step')}`,
    subtitle: `The columns in the order in which they were added, and the score after each.${some}`,
    legend: [],
    panels: [
      {
        height: 56 + (named.length > 12 ? ROW : 28) * named.length,
        marginLeft: marginFor(named.map(({ feature }) => feature)) + 30,
        marginRight: 64,
        marginTop: 10,
        marginBottom: 46,
        x: { label: measure, labelAnchor: 'center', labelArrow: false, labelOffset: 38, nice: true, insetLeft: 10 },
        y: { domain: [steps.length + stride / 2, 1 - stride / 2], axis: null },
        marks: [
          gridX(),
          ruleY(named, { y: 'step', strokeOpacity: 0.1 }),
          line(steps, { x: 'score', y: 'step', stroke: PALETTE[0], strokeWidth: 2 }),
          dot(named, { x: 'score', y: 'step', r: 4, fill: PALETTE[0] }),
          text(named, { y: 'step', text: name, frameAnchor: 'left', textAnchor: 'end', dx: -8 }),
          text(named, {
            y: 'step',
            text: ({ score }) => cellText(score),
            frameAnchor: 'right',
            textAnchor: 'start',
            dx: 12,
            fill: MUTED,
          }),
        ],
      },
    ],
  };
}
