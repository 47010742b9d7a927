// What the cascade needs to know about properties: their longhands, values and inheritance.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { parentOf } from '#engine/element/registry.js';
import { chainOf, nodeOf } from './node.js';

/** No API says which properties are inherited. */
const INHERITED = new RegExp(
  '^(-webkit-)?(color|color-(scheme|rendering|interpolation.*)|accent-color|caret-.*|cursor|direction|visibility|pointer-events|interactivity|font-.*|' +
    'line-(height|break)|letter-spacing|word-.*|white-space.*|overflow-wrap|hyphen.*|tab-size|quotes|orphans|widows|writing-mode|ruby-.*|math-.*|' +
    'text-(align.*|anchor|combine.*|emphasis.*|fill-color|indent|justify|orientation|rendering|security|shadow|size-adjust|spacing.*|stroke.*|transform|underline.*|wrap.*|decoration-skip-ink)|' +
    'list-style-.*|border-(collapse|.*spacing)|caption-side|empty-cells|fill.*|stroke.*|marker.*|clip-rule|paint-order|shape-rendering|dominant-baseline|' +
    'image-(rendering|orientation)|scrollbar-color|forced-color-adjust|print-color-adjust|tap-highlight-color|interpolate-size)$',
);

/**
 * @param {string} name A longhand.
 * @param {CSSStyleDeclaration} style
 * @returns {string} The physical property that it competes with, if it is a logical one.
 */
function physical(name, { writingMode, direction }) {
  if (name.startsWith('--')) return name;
  const isVertical = writingMode !== 'horizontal-tb' && writingMode !== '';
  const block = isVertical ? (writingMode.endsWith('rl') ? ['right', 'left'] : ['left', 'right']) : ['top', 'bottom'];
  const inline = isVertical ? ['top', 'bottom'] : ['left', 'right'];
  if ((direction === 'rtl') !== (writingMode === 'sideways-lr')) inline.reverse();
  const side = (/** @type {string} */ axis, /** @type {string} */ end) => (axis === 'block' ? block : inline)[Number(end === 'end')];
  const isAcross = (/** @type {string} */ axis) => (axis === 'inline') !== isVertical;
  return name
    .replace(/(block|inline)-(start|end)/, (_, axis, end) => side(axis, end))
    .replace(/^inset-/, '')
    .replace(/(block|inline)-size$/, (_, axis) => (isAcross(axis) ? 'width' : 'height'))
    .replace(/^(overflow|overscroll-behavior)-(block|inline)$/, (_, start, axis) => `${start}-${isAcross(axis) ? 'x' : 'y'}`)
    .replace(/(start|end)-(start|end)/, (_, first, second) => {
      const corner = [side('block', first), side('inline', second)];
      return (isVertical ? corner.reverse() : corner).join('-');
    });
}

/**
 * @param {number} id
 * @param {string[]} names
 * @returns The facts about each name and each of its longhands. One that is no property has no longhands.
 */
export function propertyFacts(id, names) {
  const element = required(id);
  const [style, parent] = [getComputedStyle(element), parentOf(element)];
  const scratch = new Option().style;
  const longhandsOf = (/** @type {string} */ name) => {
    scratch.cssText = '';
    scratch.setProperty(name, 'initial');
    return [...scratch].map((longhand) => physical(longhand, style));
  };
  const animations = animationsOf(element, longhandsOf);
  return [...new Set([...names, ...names.flatMap(longhandsOf)])].map((name) => {
    const value = style.getPropertyValue(name);
    // A registered custom property may be declared not to inherit.
    const inherits = name.startsWith('--') ? parent !== null && getComputedStyle(parent).getPropertyValue(name) === value : INHERITED.test(name);
    return { name: name.toWellFormed(), longhands: longhandsOf(name), value: value.toWellFormed(), inherits, animation: animations.get(name) ?? null };
  });
}

/**
 * @param {Element} element
 * @param {(name: string) => string[]} longhandsOf
 * @returns {Map<string, string>} What animates each longhand.
 */
function animationsOf(element, longhandsOf) {
  const names = new Map();
  for (const animation of Element.prototype.getAnimations.call(element)) {
    const { effect } = animation;
    if (!(effect instanceof KeyframeEffect) || effect.getComputedTiming().progress === null) continue;
    const name = animation instanceof CSSAnimation ? `@keyframes ${animation.animationName}` : animation instanceof CSSTransition ? 'transition' : 'animate()';
    for (const key of new Set(effect.getKeyframes().flatMap(Object.keys))) {
      if (key === 'offset') continue;
      for (const longhand of longhandsOf(key.startsWith('--') ? key : key.replace(/[A-Z]/g, '-$&').toLowerCase())) names.set(longhand, name.toWellFormed());
    }
  }
  return names;
}

/**
 * The browser's list of ancestors also has the parts of its own shadow trees, such as the slot in a `details`.
 * @param {number} id
 * @param {number} index In that list, from the parent on.
 * @param {number} total The list's length.
 * @param {string} selector One that the ancestor matches.
 */
export function styleAncestor(id, index, total, selector) {
  const ancestors = chainOf(required(id)).slice(1);
  const possible = ancestors.slice(Math.max(0, index - Math.max(0, total - ancestors.length)), index + 1);
  const ancestor = possible.find((at) => matches(at, selector)) ?? possible[0] ?? ancestors.at(-1);
  return ancestor ? nodeOf(ancestor) : null;
}

/**
 * @param {Element} element
 * @param {string} selector
 */
export function matches(element, selector) {
  try {
    return DOM.matches(element, selector);
  } catch {
    return false;
  }
}
