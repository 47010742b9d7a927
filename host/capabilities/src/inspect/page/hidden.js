// Why an element is not drawn at all.
import { isEmptyClip, isEmptyClipPath } from '#engine/element/area.js';
import { DOM } from '#engine/element/dom.js';
import { parentOf, shadowOf } from '#engine/element/registry.js';
import { isLaidOut, isVisible } from '#engine/element/visibility.js';
import { chainOf, hindrance } from './node.js';

/** @typedef {import('./node.js').Hindrance} Hindrance */

/**
 * @param {Element} element
 * @returns {Hindrance[]} Every cause, since removing one of several would change nothing.
 */
export function hiddenBy(element) {
  const chain = chainOf(element);
  const causes = chain.flatMap((at, index) => [...ownCauses(at), ...(index > 0 ? contentCauses(at, chain[index - 1]) : [])]);
  const { visibility } = getComputedStyle(element);
  if (visibility === 'hidden' || visibility === 'collapse') {
    const end = chain.findIndex((at) => getComputedStyle(at).visibility !== visibility);
    causes.push(hindrance('hidden', chain[(end < 0 ? chain.length : end) - 1], ['visibility']));
  }
  if (causes.length > 0 || isVisible(element)) return causes;
  if (!isLaidOut(element) || !DOM.rendered(element)) return [hindrance('unrendered', chain.slice(1).find((at) => DOM.rendered(at)) ?? null)];
  const { width, height } = DOM.box(element);
  const sizes = [...(width === 0 ? ['width', 'max-width'] : []), ...(height === 0 ? ['height', 'max-height'] : [])];
  return [hindrance('empty', element, [...sizes, 'font-size'])];
}

/**
 * @param {Element} element
 * @returns {Hindrance[]} What hides it together with all that it holds.
 */
function ownCauses(element) {
  const { display, opacity, filter, transform, scale, position, clip, clipPath } = getComputedStyle(element);
  if (display === 'contents') return [];
  const matrix = transform.startsWith('matrix') ? new DOMMatrix(transform) : null;
  const hides = {
    display: display === 'none',
    opacity: opacity === '0',
    filter: filter.includes('opacity(0)'),
    transform: matrix !== null && matrix.a * matrix.d === matrix.b * matrix.c,
    scale: scale.split(' ').slice(0, 2).includes('0'),
    clip: /absolute|fixed/.test(position) && isEmptyClip(clip),
    'clip-path': DOM.rendered(element) && isEmptyClipPath(clipPath, DOM.box(element)),
  };
  const properties = Object.entries(hides).flatMap(([name, holds]) => (holds ? name : []));
  return properties.length > 0 ? [hindrance('hidden', element, properties)] : [];
}

/**
 * @param {Element} parent
 * @param {Element} child
 * @returns {Hindrance[]} What keeps it from drawing that child.
 */
function contentCauses(parent, child) {
  if (shadowOf(parent) && DOM.parent(child) === parent && parentOf(child) === parent) return [hindrance('unslotted', parent)];
  if (parent instanceof HTMLDetailsElement && !parent.open && !DOM.matches(child, 'summary:first-of-type') && !DOM.rendered(child)) {
    return [hindrance('collapsed', parent)];
  }
  return getComputedStyle(parent).getPropertyValue('content-visibility') === 'hidden' ? [hindrance('hidden', parent, ['content-visibility'])] : [];
}
