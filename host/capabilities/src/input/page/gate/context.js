// The words around a control, which give "Yes" its meaning.
import { internalsOf } from '#engine/element/aria.js';
import { DOM } from '#engine/element/dom.js';
import { TEXTLESS_TAGS, nameOf } from '#engine/element/name.js';
import { flatChildren, parentOf } from '#engine/element/registry.js';
import { isLaidOut } from '#engine/element/visibility.js';

export const GATE_DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover], .modal';
const GATE_HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading], legend';
export const GATE_ACTIONS = 'button, [role=button], input:is([type=submit], [type=button], [type=image])';
export const GATE_NESTED = `${GATE_ACTIONS}, a[href], select, textarea, [role=menuitem], [onclick]`;

/**
 * @param {Element} element
 * @returns {Element | null}
 */
export function gateDialogOf(element) {
  let at = /** @type {Element | null} */ (element);
  while (at && !DOM.matches(at, GATE_DIALOGS) && !internalsOf(at)?.get('role')?.endsWith('dialog')) at = parentOf(at);
  return at;
}

/**
 * The start of an element's visible text, a line for each block, without that of controls inside it.
 * @param {Node} root
 * @param {number} limit
 * @param {string} [skipped] A selector for the parts to leave out.
 */
export function gateTextOf(root, limit, skipped = GATE_NESTED) {
  let text = '';
  /** @type {(Node | string)[]} */
  const pending = [root];
  for (let visits = 0; pending.length > 0 && text.length < limit && visits < 400; visits++) {
    const node = pending.pop();
    if (typeof node === 'string') {
      text += node;
    } else if (node instanceof Text) {
      text += node.data.replace(/[ \t\r\n]+/g, ' ');
    } else if (node instanceof Element && !TEXTLESS_TAGS.has(DOM.tag(node))) {
      if (node !== root && (DOM.matches(node, skipped) || !isLaidOut(node))) continue;
      const gap = /^(inline|contents)/.test(getComputedStyle(node).display) && DOM.tag(node) !== 'br' ? '' : '\n';
      pending.push(gap, ...flatChildren(node).slice(0, 200).reverse(), gap);
    }
  }
  return text.replace(/ *\n[ \n]*/g, '\n').trim().slice(0, limit).toWellFormed();
}

/**
 * @param {Element} element
 * @returns {{ headings: string[], prompt: string, dialog: boolean }} `dialog` is true
 *   in a dialog that asks one thing, and so has only a few buttons.
 */
export function gateContext(element) {
  const dialog = gateDialogOf(element);
  const described = DOM.referenced(element, 'aria-describedby').map((each) => gateTextOf(each, 300));
  for (const name of ['data-confirm', 'data-turbo-confirm', 'hx-confirm']) described.push(DOM.attr(element, name) ?? '');
  const small = dialog !== null && DOM.all(dialog, GATE_ACTIONS).length <= 5;
  const { headings, lines } = dialog && small ? gateWholeDialog(dialog) : gateLeadUp(element, dialog);
  return {
    headings: headings.filter(Boolean).map((heading) => heading.slice(0, 200).toWellFormed()),
    prompt: [...described, ...lines].filter(Boolean).join('\n').slice(0, 1500).toWellFormed(),
    dialog: small,
  };
}

/** @param {Element} dialog */
function gateWholeDialog(dialog) {
  const text = gateTextOf(dialog, 1000, GATE_ACTIONS);
  const heading = [...DOM.all(dialog, GATE_HEADINGS)].find(isLaidOut);
  const headings = [nameOf(dialog), heading ? gateTextOf(heading, 200, GATE_ACTIONS) : ''];
  const [first] = text.split('\n');
  // A dialog with no marked title starts with its title all the same.
  if (!headings.some(Boolean) && first.length < 80) headings.push(first);
  return { headings, lines: [text] };
}

/**
 * What is read just before the control. It stops at a block with buttons of its
 * own, since what lies before that is about those, and at the edge of a titled section.
 * @param {Element} element
 * @param {Element | null} boundary
 */
function gateLeadUp(element, boundary) {
  /** @type {string[]} */
  const headings = [];
  /** @type {string[]} */
  const lines = [];
  let at = element;
  for (let level = 0; level < 6 && at !== boundary && headings.length === 0; level++) {
    const parent = parentOf(at);
    if (!parent || DOM.tag(parent) === 'html') break;
    let node = Reflect.get(Node.prototype, 'previousSibling', at);
    for (let seen = 0; node && seen < 30; seen++, node = Reflect.get(Node.prototype, 'previousSibling', node)) {
      if (node instanceof Text) lines.unshift(gateTextOf(node, 400));
      if (!(node instanceof Element) || !isLaidOut(node)) continue;
      if (DOM.matches(node, GATE_ACTIONS) || DOM.matches(node, 'nav, aside')) {
        // Buttons side by side answer one question.
        if (headings.length === 0 && !lines.some(Boolean)) continue;
        return { headings, lines };
      }
      if (DOM.all(node, GATE_ACTIONS).length > 0) {
        if (headings.length === 0 && !lines.some(Boolean) && !gateTextOf(node, 10)) continue;
        return { headings, lines };
      }
      const heading = DOM.matches(node, GATE_HEADINGS) ? node : DOM.all(node, GATE_HEADINGS)[0];
      // Only the nearest heading is this control's, but a question may come before a subheading.
      if (heading && headings.length === 0) headings.push(gateTextOf(heading, 200, GATE_ACTIONS));
      lines.unshift(gateTextOf(node, 400, GATE_ACTIONS));
    }
    if (DOM.matches(parent, 'form, fieldset, section, [role=group], [role=region]') && DOM.matches(parent, '[aria-label], [aria-labelledby]')) {
      headings.push(nameOf(parent));
    }
    if (DOM.matches(parent, 'li, tr, article, section, main')) break;
    at = parent;
  }
  return { headings, lines };
}
