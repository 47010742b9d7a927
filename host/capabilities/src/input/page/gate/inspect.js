// Gathers the facts that the policy judges input by. No judgement is made here.
import { withMemo } from '#engine/element/memo.js';
import { flatClosest } from '#engine/element/registry.js';
import { gateDestination } from './destination.js';
import { gateFacts } from './facts.js';
import { gateReceiver, gateResolve } from './resolve.js';
import { gateSummary } from './summary.js';
import { gateTarget } from './target.js';

/**
 * @typedef {'click' | 'enter' | 'space' | 'key' | 'fill' | 'select' | 'hover' | 'scroll' | 'drag' | 'drop' | 'upload'} Gesture
 */

/**
 * @param {Element} element What the pointer hits, what has the focus, or the option that is chosen.
 * @param {Gesture} gesture
 * @param {string[]} selectors The `css` of the policy's element rules. One that is not valid throws.
 * @param {string | null} [key] For a key: the chord, such as `Alt+d`.
 */
export function inspectInput(element, gesture, selectors, key) {
  return withMemo(() => {
    const effects = gateResolve(element, gesture, key ?? '');
    const touched = effects.length > 0 ? [element, ...effects.map((effect) => effect.element)] : [];
    return {
      target: gateTarget(gateReceiver(element, gesture)),
      controls: effects.map((effect) => gateFacts(effect, gesture === 'enter' ? (key ?? '') : null)),
      selectors: selectors.filter((selector) => touched.some((each) => flatClosest(each, selector))),
    };
  });
}

/**
 * Describes the input's main control for a person and for plugins' guards. It is no evidence, so the guard does not gather it again.
 * @param {Element} element
 * @param {Gesture} gesture
 * @param {string | null} key
 */
export function summarizeInput(element, gesture, key) {
  return withMemo(() => {
    const effects = gateResolve(element, gesture, key ?? '');
    return {
      ...gateSummary(effects[0] ?? { element: gateReceiver(element, gesture), kind: 'text' }),
      ...gateDestination([...effects.map((effect) => effect.element), element]),
    };
  });
}

/**
 * The part of some evidence that must be the same when the input arrives. It leaves out what moves
 * by itself: classes that follow the pointer or the focus, and a clock or a ticker nearby.
 * @param {{ evidence: unknown, failure: string | null }} inspected
 * @returns {string}
 */
export function steadyEvidence({ evidence, failure }) {
  return failure ?? JSON.stringify(evidence, function (key, value) {
    if (key === 'hints' || key === 'css' || key === 'nth' || key === 'title') return undefined;
    if (key === 'prompt' && !this.dialog) return undefined;
    return key === 'prompt' || key === 'headings' ? String(value).replace(/\d+/g, '') : value;
  });
}
