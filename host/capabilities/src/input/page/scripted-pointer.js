// The pointer's events for a fill of a slider. They are made here, since the gate has judged the
// slider and not whatever lies along its track.
import { flatClosest } from '#engine/element/registry.js';

/**
 * @param {Element} slider
 * @param {'down' | 'move' | 'up'} phase
 * @param {{ x: number, y: number }} point
 */
export function sendPointer(slider, phase, { x, y }) {
  // Nor has it judged a control around the slider.
  const bubbles = !flatClosest(slider, 'button, a[href], [role=button], [role=menuitem]');
  const init = { bubbles, composed: true, cancelable: true, view: window, buttons: phase === 'up' ? 0 : 1, clientX: x, clientY: y };
  slider.dispatchEvent(new PointerEvent(`pointer${phase}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }));
  slider.dispatchEvent(new MouseEvent(`mouse${phase}`, init));
}
