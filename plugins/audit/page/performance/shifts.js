// Layout shifts. The browser says only what moved, so what pushed it is worked out from the page as it is now.
import { address, computed, contains, descendants, mention, native, parentOf, rectOf } from '../dom.js';
import { buffered, resources } from './entries.js';

/** @typedef {import('./entries.js').Shift} Shift */

/** CLS is the worst run of shifts that are at most this far apart, and that lasts at most so long. */
const WINDOW = { gapMs: 1000, lengthMs: 5000 };
const KEPT_SHIFTS = 150;
const MAX_EXPLAINED = 12;
const MAX_CANDIDATES = 5000;
/** A download is the cause of a shift that follows within this. */
const ARRIVAL_MS = 300;
const TOLERANCE_PX = 2;
const MAX_MARGINS_PX = 200;

export function layoutShifts() {
  const all = buffered('layout-shift');
  // Emulating a device counts as input, which would excuse the shifts of a page load.
  const firstInput = buffered('first-input')[0]?.startTime ?? Infinity;
  const shifts = all.filter((shift) => !shift.hadRecentInput || shift.startTime < firstInput);
  let [cls, sum, began, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value } of shifts) {
    if (startTime - last > WINDOW.gapMs || startTime - began > WINDOW.lengthMs) [sum, began] = [0, startTime];
    [sum, last] = [sum + value, startTime];
    cls = Math.max(cls, sum);
  }
  return { cls, shifts: shifts.toSorted((a, b) => b.value - a.value).slice(0, MAX_EXPLAINED).map(explain), hasLostShifts: all.length >= KEPT_SHIFTS };
}

/** @param {Shift} shift */
function explain(shift) {
  const moves = shift.sources.flatMap(moveOf).sort((a, b) => b.area - a.area);
  const explained = moves.map((move) => ({ move, cause: pusherOf(move, moves, shift.startTime) }));
  const { move, cause } = explained.find((each) => each.cause) ?? explained[0] ?? {};
  const font = resources().find((entry) => /\.(woff2?|[ot]tf)($|\?)/.test(entry.name) && cameBefore(entry, shift.startTime));
  return {
    value: shift.value,
    start: shift.startTime,
    moved: move ? mention(move.element) : null,
    x: move?.x ?? 0,
    y: move?.y ?? 0,
    cause: cause ?? (font ? { kind: 'font', url: address(font.name) } : grownAbove(moves)),
  };
}

/**
 * What lies right above the highest element that went down did not move itself, so it has likely grown.
 * @param {Move[]} moves
 */
function grownAbove(moves) {
  const [highest] = moves.filter(({ y }) => y > 0).sort((a, b) => a.from - b.from);
  const above = highest && neighbour(highest.element, 'previousElementSibling');
  return above && rectOf(above).height > highest.y ? { kind: 'perhapsAdded', at: mention(above) } : null;
}

/** @typedef {{ element: Element, x: number, y: number, from: number, area: number }} Move */

/**
 * @param {import('./entries.js').ShiftSource} source
 * @returns {Move[]}
 */
function moveOf({ node, previousRect: before, currentRect: after }) {
  const element = node instanceof Element ? node : node && parentOf(node);
  if (!element) return [];
  const box = rectOf(element);
  // Older browsers give these in the screen's pixels.
  const scale = Math.abs(before.width / devicePixelRatio - box.width) < Math.abs(before.width - box.width) ? devicePixelRatio : 1;
  const from = before.y / scale;
  const area = Math.max(before.width * before.height, after.width * after.height);
  // The rectangles are cut to the viewport, so that of an element that left it is empty.
  if (after.height === 0) return [{ element, x: 0, y: box.top + scrollY - from, from, area }];
  if (before.height === 0) return [{ element, x: 0, y: 0, from, area }];
  return [{ element, x: (after.x - before.x) / scale, y: after.y / scale - from, from, area }];
}

/**
 * @param {Move} move
 * @param {Move[]} moves All of that shift.
 * @param {number} time
 */
function pusherOf(move, moves, time) {
  if (move.y === 0) return null;
  const above = flowAbove(move.element).filter((element) => !moves.some((other) => contains(other.element, element)));
  const fitting = move.y > 0 ? above.filter((element) => takesUp(element, move.y)) : [];
  const images = above.filter(isUnsizedImage);
  const image =
    images.findLast((each) => resources().some((entry) => entry.name === each.currentSrc && cameBefore(entry, time))) ??
    images.findLast((each) => fitting.includes(each));
  if (image) return { kind: 'image', at: mention(image) };

  const innermost = fitting.filter((element) => !fitting.some((other) => other !== element && contains(element, other)));
  // What is new most often takes the moved element's place.
  const distance = (/** @type {Element} */ element) => Math.abs(rectOf(element).top + scrollY - move.from);
  const [nearest] = innermost.sort((a, b) => distance(a) - distance(b));
  return nearest ? { kind: innermost.length === 1 ? 'added' : 'perhapsAdded', at: mention(nearest) } : null;
}

/**
 * @param {Element} moved
 * @returns {Element[]} What comes before it in the flow, the nearest last.
 */
function flowAbove(moved) {
  const { top } = rectOf(moved);
  const found = [];
  for (const element of descendants(document.body ?? document.documentElement)) {
    if (element === moved) break;
    if (rectOf(element).bottom <= top + TOLERANCE_PX && isInFlow(element)) found.push(element);
  }
  return found.slice(-MAX_CANDIDATES);
}

/**
 * Whether adding this element would move what follows by that much.
 * @param {Element} element
 * @param {number} distance
 */
function takesUp(element, distance) {
  const style = getComputedStyle(element);
  const box = rectOf(element);
  const extra = distance - box.height;
  if (style.display === 'inline') return native(element).matches('img, iframe, video') && extra > -TOLERANCE_PX && extra < parseFloat(style.fontSize);
  if (extra < -TOLERANCE_PX || extra > MAX_MARGINS_PX) return false;

  const gap = parseFloat(getComputedStyle(parentOf(element) ?? element).rowGap) || 0;
  const possible = [0, parseFloat(style.marginTop) + parseFloat(style.marginBottom) + gap];
  const [before, after] = [neighbour(element, 'previousElementSibling'), neighbour(element, 'nextElementSibling')];
  if (after) {
    // Without it, the margins of its neighbours collapse into the larger one.
    const spaces = [before ? box.top - rectOf(before).bottom : 0, rectOf(after).top - box.bottom];
    const margins = [before ? parseFloat(getComputedStyle(before).marginBottom) : 0, parseFloat(getComputedStyle(after).marginTop)];
    possible.push(Math.min(...spaces), spaces[0] + spaces[1] - Math.max(...margins));
  }
  return possible.some((each) => Math.abs(each - extra) <= TOLERANCE_PX);
}

/**
 * @param {Element} element
 * @param {'previousElementSibling' | 'nextElementSibling'} side
 * @returns {Element | null} What is next to it in the flow, or else next to its nearest ancestor.
 */
function neighbour(element, side) {
  for (let inner = /** @type {Element | null} */ (element); inner; inner = parentOf(inner)) {
    for (let next = native(inner)[side]; next; next = native(next)[side]) if (isInFlow(next)) return next;
  }
  return null;
}

/** @param {Element} element */
function isInFlow(element) {
  return rectOf(element).height > 0 && !/absolute|fixed/.test(getComputedStyle(element).position);
}

/**
 * @param {Element} element
 * @returns {element is HTMLImageElement}
 */
function isUnsizedImage(element) {
  return element instanceof HTMLImageElement && computed(element, 'height') === 'auto' && getComputedStyle(element).aspectRatio === 'auto';
}

/**
 * An image gets its size from its first bytes. Another origin's request tells only its end.
 * @param {PerformanceResourceTiming} entry
 * @param {number} time
 */
function cameBefore(entry, time) {
  return time >= (entry.responseStart || entry.startTime) && time <= entry.responseEnd + ARRIVAL_MS;
}
