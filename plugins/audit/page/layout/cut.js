// Text that a box or the viewport cuts off, with no sign of it and no way to scroll to it.
import { computed, declaration, mention, native } from '../dom.js';
import { containers, heightOf, inkOf, intersection, isFixed, widthOf } from './boxes.js';

/**
 * @typedef {import('./boxes.js').Box} Box
 * @typedef {import('./boxes.js').Page} Page
 * @typedef {import('./boxes.js').Rect} Rect
 * @typedef {import('./boxes.js').TextRun} TextRun
 * @typedef {{ text: TextRun, by: Box | null, axis: 'x' | 'y', px: number, isWhole: boolean }} Cut `by` is null for the viewport.
 */

const TOLERANCE_PX = 3;

/** @param {Page} page */
export function cutTexts(page) {
  const cuts = page.texts.flatMap((text) => cutOf(text, 'x', page) ?? cutOf(text, 'y', page) ?? []);
  const hidden = new Set(cuts.filter(({ isWhole }) => isWhole).map(({ text }) => text));
  const showing = new Set(page.texts.filter((text) => !hidden.has(text)).map(({ box }) => containers(box).find(({ y }) => y === 'clip')));
  // Text that is wholly out of sight is a slide or a folded panel, unless it runs on below text that shows.
  const faults = cuts.filter((cut) => (!cut.isWhole || (cut.axis === 'y' && cut.by && showing.has(cut.by))) && !isMeant(cut));
  return [...Map.groupBy(faults, ({ by, text }) => by ?? text.box.layer).values()]
    .map((group) => ({ ...(group.find(({ isWhole }) => !isWhole) ?? group[0]), px: group.reduce((most, { px }) => Math.max(most, px), 0) }))
    .map(({ text, by, axis, px }) => ({
      at: mention(text.box.element),
      by: by && mention(by.element),
      axis,
      px,
      rule: sizeRule(text.box, by, axis, page),
    }));
}

/**
 * @param {TextRun} text
 * @param {'x' | 'y'} axis
 * @param {Page} page
 * @returns {Cut | null}
 */
function cutOf(text, axis, page) {
  /** @type {(rect: Rect, by: Box | null) => Cut | null} */
  const against = (rect, by) => {
    const inks = text.lines.map(inkOf);
    const over = (/** @type {Rect} */ ink) =>
      axis === 'x' ? Math.max(ink.right - rect.right, rect.left - ink.left) : Math.max(ink.bottom - rect.bottom, rect.top - ink.top);
    const px = inks.reduce((most, ink) => Math.max(most, over(ink)), 0);
    const shows = (/** @type {Rect} */ ink) => (axis === 'x' ? widthOf : heightOf)(intersection(ink, rect)) > 0;
    return px > (axis === 'x' ? TOLERANCE_PX : 1) ? { text, by, axis, px, isWhole: !inks.some(shows) } : null;
  };
  for (const box of containers(text.box)) {
    if (box[axis] === 'scroll') return null;
    const cut = box[axis] === 'clip' ? against(box.rect, box) : null;
    if (cut) return cut;
  }
  if (isFixed(text.box)) return against({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }, null);
  // A page is often kept from scrolling down while a dialog is open, so only its sides count.
  return axis === 'x' && page.x === 'clip' ? against(page.viewport, null) : null;
}

/**
 * Whether the page shows or means the cut: by an ellipsis, a fade, a control that unfolds it, or a track that slides.
 * @param {Cut} cut
 */
function isMeant({ text, by, axis }) {
  const path = containers(text.box);
  const inside = by ? path.slice(0, path.indexOf(by) + 1) : path;
  if (native(text.box.element).closest('[aria-hidden=true], [inert], [aria-roledescription=carousel]')) return true;
  if (inside.some(({ style }) => style.webkitLineClamp !== 'none' || style.maskImage !== 'none')) return true;
  if (inside.some((box) => box !== by && isSliding(box))) return true;
  if (!by) return false;
  // A flex or grid container draws no ellipsis, whatever it asks for.
  if (axis === 'x') return (by.style.textOverflow !== 'clip' && !/flex|grid/.test(by.style.display)) || native(by.element).scrollLeft !== 0 || isTrack(inside);
  const folds = /height|grid-template-rows/.test(by.style.transitionProperty) || native(by.element).scrollTop !== 0;
  const near = [native(by.element).previousElementSibling, by.element, native(by.element).nextElementSibling];
  return folds || near.some((element) => element && native(element).matches('[aria-expanded=false], :has(> [aria-expanded=false])'));
}

/** @param {Box} box */
function isSliding({ element, style }) {
  // A transform that centres a box on its position is no movement.
  const isCentred = /absolute|fixed/.test(style.position) && /-50%/.test(computed(element, 'transform') + style.translate);
  return ((style.transform !== 'none' || style.translate !== 'none') && !isCentred) || native(element).getAnimations().length > 0;
}

/**
 * A row of like cards, some of which wait out of sight, is a carousel at its first slide.
 * @param {Box[]} inside From the text's box out to the one that cuts it.
 */
function isTrack(inside) {
  const { rect } = inside[inside.length - 1];
  return inside.some(({ children, style }) => {
    const [first, last] = [children[0], children.at(-1)];
    if (!last || children.length < 3 || style.display.startsWith('table') || last.rect.left < rect.right) return false;
    return children.every((child) => Math.abs(widthOf(child.rect) - widthOf(first.rect)) < 1);
  });
}

/**
 * The rule that makes the cutting box too small, or what is in it too large.
 * @param {Box} box
 * @param {Box | null} by
 * @param {'x' | 'y'} axis
 * @param {Page} page
 */
function sizeRule(box, by, axis, page) {
  const path = containers(box);
  const limit = by?.rect ?? page.viewport;
  const size = axis === 'x' ? widthOf : heightOf;
  const tooLarge = path.slice(0, by ? path.indexOf(by) : undefined).filter(({ rect }) => size(rect) > size(limit));
  const [exact, least, most] = axis === 'x' ? ['width', 'min-width', 'max-width'] : ['height', 'min-height', 'max-height'];
  /** @type {[Box, string][]} */
  const suspects = tooLarge.reverse().flatMap((each) => /** @type {[Box, string][]} */ ([[each, least], [each, exact]]));
  if (by) suspects.push([by, most], [by, exact]);
  const found = suspects.find(([{ element }, property]) => /^[1-9][\d.]*px$/.test(computed(element, property)));
  if (found) return declaration(found[0].element, found[1]);
  return by && declaration(by.element, `overflow-${axis}`);
}
