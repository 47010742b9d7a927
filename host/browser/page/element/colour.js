// CSS colours as numbers, and whether an eye can tell two apart.
import { memoized } from './memo.js';

/** @typedef {[number, number, number, number]} Colour Red, green and blue up to 255, and alpha up to 1. */

/** At this opacity or less, nothing shows on any background. */
export const MAX_UNSEEN_OPACITY = 0.05;

/** The same for the largest difference in any channel. `#f0f0f0` on white is 15. */
const MAX_UNSEEN_DIFFERENCE = 16;

/**
 * @param {string} css A computed colour.
 * @returns {Colour}
 */
export function colourOf(css) {
  return memoized(parseColour, css);
}

/**
 * @param {string} css
 * @returns {Colour}
 */
function parseColour(css) {
  const legacy = /^rgba?\((.*)\)$/.exec(css);
  if (legacy) {
    const [red, green, blue, alpha = 1] = legacy[1].split(',').map(Number);
    return [red, green, blue, alpha];
  }
  // A canvas converts from every other colour space.
  const pixel = memoized(newPixel, null);
  if (!pixel) return [0, 0, 0, 1];
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

function newPixel() {
  return new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
}

/**
 * @param {string} css A computed value, such as a list of shadows.
 * @returns {Colour[]}
 */
export function coloursIn(css) {
  return (css.match(/\b(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^)]*\)/g) ?? []).map(colourOf);
}

/**
 * @param {Colour} top
 * @param {Colour | null} below Opaque, or null if it is not known.
 * @returns {Colour | null}
 */
export function blend(top, below) {
  const alpha = top[3];
  if (alpha === 1) return top;
  if (alpha === 0 || !below) return below;
  const mix = (/** @type {number} */ at) => top[at] * alpha + below[at] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/**
 * @param {Colour} colour
 * @param {Colour | null} background Null if it is not known.
 * @param {number} opacity
 */
export function standsOut(colour, background, opacity) {
  const strength = colour[3] * opacity;
  if (strength <= MAX_UNSEEN_OPACITY) return false;
  if (!background) return true;
  const difference = Math.max(Math.abs(colour[0] - background[0]), Math.abs(colour[1] - background[1]), Math.abs(colour[2] - background[2]));
  return difference * strength > MAX_UNSEEN_DIFFERENCE;
}
