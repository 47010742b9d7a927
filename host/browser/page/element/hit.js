// What is under the pointer.
import { DOM } from './dom.js';
import { PageError, mention } from './errors.js';
import { flatClosest, flatContains, parentOf, shadowOf } from './registry.js';
import { isShutOff } from './visibility.js';

/**
 * @param {number} x
 * @param {number} y
 * @returns {Element | null} The innermost element, through shadow roots.
 */
export function hitAt(x, y) {
  let hit = Document.prototype.elementFromPoint.call(document, x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    const inner = root.elementFromPoint(x, y);
    // Slotted text reports its host, but the event goes through the slot's ancestors.
    if (inner === hit) return root.elementsFromPoint(x, y).find((under) => DOM.root(under) === root) ?? hit;
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/**
 * Whether input on `hit` is input on `target`.
 * @param {Element} target
 * @param {Element | null} hit
 * @returns {boolean}
 */
export function takesHit(target, hit) {
  if (!hit || isFrameElement(hit)) return false;
  if (flatContains(target, hit)) return true;
  // A button's text often lets the pointer through to the button.
  const owner = flatClosest(target, 'button, a[href], label, summary, [role=button], [role=link]');
  if (owner && flatContains(owner, hit) && flatClosest(hit, 'button, a[href], input') === flatClosest(target, 'button, a[href], input')) {
    return true;
  }
  // A link inside a label takes the click for itself.
  const label = flatClosest(hit, 'label, a[href], button');
  if (label instanceof HTMLLabelElement && label.control === target) return true;
  return target instanceof HTMLLabelElement && target.control === hit;
}

/** @param {Element} element */
export function isFrameElement(element) {
  return /^(iframe|frame|object|embed|fencedframe)$/.test(DOM.tag(element));
}

/**
 * @param {Element} target
 * @param {Element | null} cover
 */
export function obstacle(target, cover) {
  if (!cover) return new PageError('obstructed', 'it is outside the viewport');
  if (flatContains(cover, target) && !isShutOff(target)) {
    if (getComputedStyle(target).pointerEvents === 'none') return new PageError('obstructed', 'it takes no pointer input');
    return new PageError('obstructed', 'it is clipped out of view or covered');
  }
  // Name the whole banner or dialog, not the bit of it that is over the point.
  let whole = flatClosest(cover, 'dialog, [role=dialog], [role=alertdialog]');
  for (let each = /** @type {Element | null} */ (cover); !whole && each && !flatContains(each, target); each = parentOf(each)) {
    if (/^(fixed|sticky|absolute)$/.test(getComputedStyle(each).position) && DOM.text(each).trim() !== '') whole = each;
  }
  return new PageError('obstructed', `it is covered by ${mention(whole && !flatContains(whole, target) ? whole : cover)}`);
}
