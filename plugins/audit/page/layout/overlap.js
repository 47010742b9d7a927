// Text that is drawn over other text or hidden under a box, and controls that lie on each other.
import { mention, native } from '../dom.js';
import { containers, heightOf, inkOf, intersection, isTransformed, widthOf } from './boxes.js';

/**
 * @typedef {import('./boxes.js').Box} Box
 * @typedef {import('./boxes.js').Page} Page
 * @typedef {import('./boxes.js').Rect} Rect
 * @typedef {{ box: Box, rect: Rect, text: import('./boxes.js').TextRun | null }} Piece A line of text, or a solid box.
 */

const MIN_OVERLAP_PX = 4;
const BAND_PX = 64;
/** Comparing pairs costs the square of this. */
const MAX_PIECES_IN_BAND = 400;
/** A box out of the flow that is taller than this is a menu or a panel, and is meant to cover the page. */
const MAX_BADGE_PX = 64;
const CONTROLS = 'button, input:not([type=range]), select, textarea, [role=button]';

/** @param {Page} page */
export function overlaps(page) {
  const texts = page.texts.filter(({ box }) => !isDecoration(box));
  /** @type {Piece[]} */
  const pieces = [
    ...texts.flatMap((text) => text.lines.map((line) => ({ box: text.box, rect: visiblePart(inkOf(line), text.box), text }))),
    ...page.boxes.filter(isSolid).map((box) => ({ box, rect: visiblePart(box.rect, box.container), text: null })),
  ].filter(({ rect }) => widthOf(rect) > 0 && heightOf(rect) > 0);

  /** @type {Map<string, { kind: string, upper: Box, lower: Box, px: number }>} */
  const found = new Map();
  for (const [a, b] of neighbours(pieces)) {
    const shared = intersection(a.rect, b.rect);
    if (widthOf(shared) < MIN_OVERLAP_PX || heightOf(shared) < (a.text || b.text ? 2 : MIN_OVERLAP_PX)) continue;
    const branches = split(a.box, b.box);
    if (branches.every((branch) => branch.length === 0)) continue;
    const isFirstAbove = (level(branches[0]) - level(branches[1]) || a.box.order - b.box.order) > 0;
    const [upper, lower] = isFirstAbove ? [a, b] : [b, a];
    const [above, below] = isFirstAbove ? branches : branches.toReversed();
    const kind = kindOf(upper, lower, above, below);
    // One misplaced box makes one finding, however many lines it meets.
    const key = `${above[0]?.order} ${below[0]?.order}`;
    if (kind && widthOf(shared) > (found.get(key)?.px ?? 0)) found.set(key, { kind, upper: upper.box, lower: lower.box, px: widthOf(shared) });
  }
  return [...found.values(), ...underFixedBars(page, pieces)].map(({ kind, upper, lower, px }) => ({
    kind, px, upper: mention(upper.element), lower: mention(lower.element),
  }));
}

/**
 * @param {Piece} upper
 * @param {Piece} lower
 * @param {Box[]} above The upper piece's boxes, from below the common ancestor down.
 * @param {Box[]} below The lower piece's.
 * @returns {'text' | 'covers' | 'controls' | null}
 */
function kindOf(upper, lower, above, below) {
  if ([...above, ...below].some(isTurned) || above.some(isPanel)) return null;
  if (upper.text && lower.text) {
    // The same words twice are an effect, such as an outline. Words on a solid box are judged with that box.
    const isBacked = level(above) >= 0 && above.some(isSolid);
    return isBacked || upper.text.node.data.trim() === lower.text.node.data.trim() ? null : 'text';
  }
  if (upper.text || above.length === 0) return null;
  if (lower.text) {
    // In the flow, text is painted over every background.
    const isOver = level(above) >= 0 || native(upper.box.element).matches(`img, ${CONTROLS}`);
    const isReplaced = lower.text.lines.every((line) => holds(upper.rect, inkOf(line))) && holds(upper.rect, lower.box.rect);
    return isOver && !isReplaced && !below.some(isPanel) ? 'covers' : null;
  }
  // A button inside a field is meant to be there.
  const areControls = [upper, lower].every(({ box }) => native(box.element).matches(CONTROLS));
  const isInField = native(lower.box.element).matches('input, textarea, select') && !native(upper.box.element).matches('input, textarea, select') && level(above) >= 0;
  return areControls && below.length > 0 && !isInField && !holds(lower.rect, upper.rect) && !holds(upper.rect, lower.rect) ? 'controls' : null;
}

/**
 * Text that lies under a bar at the top even when the page is scrolled to its start.
 * @param {Page} page
 * @param {Piece[]} pieces
 */
function underFixedBars({ boxes, viewport }, pieces) {
  const isBar = (/** @type {Box} */ box) =>
    box.style.position === 'fixed' && Math.abs(box.rect.top) < 1 && heightOf(box.rect) < heightOf(viewport) / 3 &&
    widthOf(box.rect) > widthOf(viewport) * 0.9 && isSolid(box);
  return boxes.filter(isBar).flatMap((bar) => {
    const hidden = pieces.find(({ box, rect, text }) => {
      if (!text || box.layer || rect.top < viewport.top || rect.bottom - viewport.top > bar.rect.bottom) return false;
      const [above, below] = split(bar, box);
      // A link that skips to the content waits there until it has the focus.
      return level(above) > level(below) && rect.right > viewport.left && !native(box.element).closest('a[href^="#"]');
    });
    return hidden ? { kind: 'covers', upper: bar, lower: hidden.box, px: widthOf(hidden.rect) } : [];
  });
}

/**
 * @param {Piece[]} pieces
 * @returns {Generator<[Piece, Piece]>} The pairs of one layer that are at about the same height.
 */
function* neighbours(pieces) {
  /** @type {Map<string, Piece[]>} */
  const bands = new Map();
  for (const piece of pieces) {
    const first = Math.floor(piece.rect.top / BAND_PX);
    const last = Math.min(Math.floor(piece.rect.bottom / BAND_PX), first + 100);
    for (let index = first; index <= last; index++) {
      const key = `${piece.box.layer?.order} ${index}`;
      const band = bands.get(key) ?? [];
      for (const other of band) yield [other, piece];
      if (band.length < MAX_PIECES_IN_BAND) band.push(piece);
      bands.set(key, band);
    }
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box[][]} For each, the boxes from below their common ancestor down to itself.
 */
function split(a, b) {
  const paths = [a, b].map((box) => {
    const path = [];
    for (let next = /** @type {Box | null} */ (box); next; next = next.parent) path.push(next);
    return path.reverse();
  });
  let shared = 0;
  while (paths[0][shared] && paths[0][shared] === paths[1][shared]) shared++;
  return paths.map((path) => path.slice(shared));
}

/**
 * @param {Box[]} branch
 * @returns {number} Its place in the order of painting. The flow lies between -1 and 0.
 */
function level(branch) {
  const isRaised = (/** @type {Box} */ { style }) => style.position !== 'static' || isTransformed(style);
  const stacked = branch.find((box) => box.style.zIndex !== 'auto' && (isRaised(box) || /flex|grid/.test(box.parent?.style.display ?? '')));
  if (stacked) return Number(stacked.style.zIndex);
  return branch.some(isRaised) ? 0 : -0.5;
}

/**
 * @param {Rect} rect
 * @param {Box | null} box The innermost one that may clip it.
 */
function visiblePart(rect, box) {
  for (const { x, y, rect: edge } of box ? containers(box) : []) {
    if (x === 'scroll' || y === 'scroll') break;
    const { left, right, top, bottom } = rect;
    rect = intersection(rect, { ...(x === 'clip' ? { left: edge.left, right: edge.right } : { left, right }), ...(y === 'clip' ? { top: edge.top, bottom: edge.bottom } : { top, bottom }) });
  }
  return rect;
}

/** @param {Box} box Whether it hides what is behind it. */
function isSolid({ element, isVisible, style }) {
  if (!isVisible || style.opacity !== '1' || style.mixBlendMode !== 'normal' || style.clipPath !== 'none') return false;
  // The rectangle of an inline box that wraps spans what is beside it.
  if (style.display === 'inline' && native(element).getClientRects().length > 1) return false;
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(style.backgroundColor);
  return element instanceof HTMLImageElement || !alpha || Number(alpha[1] ?? alpha[2]) > 0.9;
}

/** @param {Box} box */
function isPanel(box) {
  if (box.style.position !== 'absolute') return false;
  const backing = [box, ...box.children].find(isSolid);
  return backing !== undefined && (heightOf(backing.rect) > MAX_BADGE_PX || (backing.style.boxShadow !== 'none' && box.style.zIndex !== 'auto'));
}

/** @param {Box} box The rectangle of a box that is rotated is larger than what it draws. */
function isTurned({ style }) {
  return style.rotate !== 'none' || (style.transform !== 'none' && !/^matrix\([\d.]+, 0, 0, /.test(style.transform));
}

/** @param {Box} box */
function isDecoration({ element, style }) {
  return Number(style.opacity) < 0.3 || native(element).closest('[aria-hidden=true], ruby') !== null;
}

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
function holds(outer, inner) {
  return outer.left <= inner.left + 1 && outer.right >= inner.right - 1 && outer.top <= inner.top + 1 && outer.bottom >= inner.bottom - 1;
}
