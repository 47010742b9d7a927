// Finds what overflows the viewport, what is cut and what overlaps.
import { measure } from './boxes.js';
import { cutTexts } from './cut.js';
import { overflows } from './overflow.js';
import { overlaps } from './overlap.js';

const MAX_FINDINGS = 5;
/** A smaller frame, such as a tracker, is not meant to be read. */
const MIN_FRAME_PX = 16;

export default function audit() {
  const page = measure();
  const isShown = Math.min(innerWidth, innerHeight) >= MIN_FRAME_PX;
  return {
    width: page.viewport.right - page.viewport.left,
    isShrunk: isShrunk(),
    isPartial: page.isPartial,
    overflows: worst(isShown ? overflows(page) : []),
    cuts: worst(isShown ? cutTexts(page) : []),
    overlaps: worst(isShown ? overlaps(page) : []),
  };
}

/** A phone lays out a page with no viewport tag at a desktop's width. */
function isShrunk() {
  return window === top && (visualViewport?.scale ?? 1) < 1 && document.documentElement.clientWidth > screen.width;
}

/**
 * @template {{ px: number }} Finding
 * @param {Finding[]} findings
 */
function worst(findings) {
  return { count: findings.length, worst: findings.sort((a, b) => b.px - a.px).slice(0, MAX_FINDINGS) };
}
