// Drags a slider that a script draws, until it tells the wanted value.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { parentOf } from '#engine/element/registry.js';
import { sendPointer } from './scripted-pointer.js';
import { numberIn, positionOf, sliderPosition } from './slider.js';

/** Enough halvings to tell apart the pixels of any track. */
const MAX_MOVES = 14;

/**
 * @param {number} id
 * @param {number} wanted
 */
export async function dragSlider(id, wanted) {
  const slider = required(id);
  const pointAt = trackOf(slider);
  const [min, max] = [['min', 0], ['max', 100]].map(([end, fallback]) => numberIn(DOM.attr(slider, `aria-value${end}`) ?? String(fallback)));
  const shareOf = (/** @type {number} */ value) => (value - min) / (max - min || 1);
  let best = { share: shareOf(positionOf(slider)), gap: Infinity };
  sendPointer(slider, 'down', pointAt(best.share));
  // A track's ends are known only roughly.
  let [low, high, share] = [-0.25, 1.25, shareOf(wanted)];
  for (let moves = 0; moves < MAX_MOVES && best.gap > 0; moves++, share = (low + high) / 2) {
    sendPointer(slider, 'move', pointAt(share));
    const gap = wanted - ((await sliderPosition(id)) ?? NaN);
    if (Math.abs(gap) < best.gap) best = { share, gap: Math.abs(gap) };
    if (gap > 0) low = share;
    else high = share;
  }
  if (best.gap > 0) sendPointer(slider, 'move', pointAt(best.share));
  sendPointer(slider, 'up', pointAt(best.share));
}

/**
 * The role may be on the thumb, or on the whole track.
 * @param {Element} slider
 * @returns {(share: number) => { x: number, y: number }} The point for a share of its range.
 */
function trackOf(slider) {
  const isUpright = DOM.attr(slider, 'aria-orientation') === 'vertical';
  const own = DOM.box(slider);
  const lengthOf = (/** @type {DOMRect} */ box) => (isUpright ? box.height : box.width);
  let track = slider;
  while (lengthOf(DOM.box(track)) < 2.5 * Math.max(12, isUpright ? own.width : own.height)) {
    const outer = parentOf(track);
    if (!outer) break;
    track = outer;
  }
  const box = DOM.box(track);
  const isReversed = getComputedStyle(slider).direction === 'rtl';
  if (isUpright) return (share) => ({ x: own.x + own.width / 2, y: box.bottom - box.height * share });
  return (share) => ({ x: box.x + box.width * (isReversed ? 1 - share : share), y: own.y + own.height / 2 });
}
