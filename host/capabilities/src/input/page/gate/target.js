// How the audit log names an element, so that an exported test can find it again.
import { DOM } from '#engine/element/dom.js';
import { nameOf } from '#engine/element/name.js';
import { isPassword, parentOf } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { isExposed } from '#engine/element/visibility.js';

/** Beyond this many like elements, a selector is cheaper and no more brittle than a count. */
const GATE_MOST_TWINS = 60;

/** @param {Element} element */
export function gateTarget(element) {
  const role = roleOf(element);
  const name = DOM.matches(element, 'html, body') ? '' : nameOf(element);
  const target = { role, name: name.slice(0, 200).toWellFormed(), password: isPassword(element), framed: window !== window.top };
  // Playwright gives a file field the role of a button, and knows no role for some others.
  const byRole = name && name.length <= 200 && !/^(generic|iframe|canvas|audio|video)$/.test(role);
  const odd = DOM.matches(element, 'summary, [contenteditable]:not([role]), input:is([type=file], [type=color])');
  const twins = byRole && !odd && isExposed(element) ? gateTwins(element, role, name) : [];
  if (!twins.includes(element)) return { ...target, css: gateSelector(element) };
  return { ...target, nth: twins.length > 1 ? twins.indexOf(element) : null };
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {string} name
 * @returns {Element[]} Those with its role and name, or none if there are too many to ask.
 */
function gateTwins(element, role, name) {
  /** @param {Element} each Names are costly, and twins nearly always look alike. */
  const looks = (each) => {
    if (each instanceof HTMLInputElement) return /^(submit|button|reset)$/.test(each.type) ? each.value : '';
    return DOM.matches(each, 'select, textarea') ? '' : DOM.text(each).trim();
  };
  const own = looks(element);
  const tags = role === 'button' ? 'button, input' : CSS.escape(DOM.tag(element));
  const alike = [...DOM.all(DOM.root(element), `${tags}, [role="${role}"]`)].filter((each) => looks(each) === own);
  if (alike.length > GATE_MOST_TWINS) return [];
  return alike.filter((each) => each === element || (roleOf(each) === role && nameOf(each) === name && isExposed(each)));
}

/**
 * A path from the nearest ancestor that has a steady name. Playwright's
 * selectors pass through open shadow roots, so the host stands for the root.
 * @param {Element} element
 */
function gateSelector(element) {
  const steps = [];
  for (let at = /** @type {Element | null} */ (element); at && steps.length < 30; ) {
    const anchor = gateAnchor(at);
    if (anchor) {
      steps.unshift(anchor);
      break;
    }
    const tag = DOM.tag(at);
    const parent = DOM.parent(at);
    let place = 1;
    for (let other = parent && DOM.first(parent); other && other !== at; other = DOM.next(other)) {
      if (other instanceof Element && DOM.tag(other) === tag) place++;
    }
    steps.unshift(`${CSS.escape(tag)}:nth-of-type(${place})`);
    at = parent instanceof Element ? parent : parentOf(at);
  }
  return steps.join(' > ').toWellFormed();
}

/** @param {Element} element */
function gateAnchor(element) {
  if (DOM.matches(element, 'html, body')) return DOM.tag(element);
  for (const attribute of ['data-testid', 'id', 'name']) {
    const value = DOM.attr(element, attribute);
    // Frameworks make ids such as ":r1:" afresh for each run.
    if (!value || !/^[a-z][\w-]*$/i.test(value) || /\d{4}/.test(value)) continue;
    const selector = attribute === 'id' ? `#${value}` : `[${attribute}="${value}"]`;
    if (DOM.all(DOM.root(element), selector).length === 1) return selector;
  }
  return '';
}
