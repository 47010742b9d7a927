// All that is reported about one control.
import { DOM } from '#engine/element/dom.js';
import { computeName, nameOf } from '#engine/element/name.js';
import { parentOf } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { gateBoxOnEnter, gateBoxesOf } from './boxes.js';
import { GATE_NESTED, gateContext, gateTextOf } from './context.js';
import { gateFields, gateFormOf, gateIsSubmitter, gatePath, gateSubmission, gateSubmitters } from './form.js';
import { gateNewSettings, gateSetting } from './settings.js';

const GATE_LISTS = 'select[multiple], [role=listbox]';

/**
 * @param {import('./resolve.js').Effect} effect
 * @param {string | null} enter The chord, if the input is Enter.
 */
export function gateFacts({ element, kind }, enter) {
  const named = { kind, role: roleOf(element), name: gateOwnName(element, kind).slice(0, 300).toWellFormed() };
  // What a field holds is judged only when it may be run.
  if (kind === 'field') return { ...named, boxes: enter === null ? [] : gateBoxOnEnter(element, enter) };
  const form = gateFormOf(element);
  const submits = form !== null && (element === form || gateIsSubmitter(element));
  return {
    ...named,
    text: kind === 'default' ? '' : gateVisibleText(element),
    title: (DOM.attr(element, 'title') ?? '').slice(0, 200).toWellFormed(),
    hints: gateHints(element),
    ...(kind === 'button' || kind === 'link' || kind === 'default' ? gateContext(element) : {}),
    ...(submits ? gateSubmission(form, element) : {}),
    ...gateRequest(submits && !gateRequest(element).url ? form : element),
    submits,
    boxes: kind === 'button' || kind === 'default' ? gateBoxesOf(element, submits ? form : null) : [],
    settings: submits ? gateNewSettings(form) : kind === 'toggle' || kind === 'option' ? [gateSetting(element)] : [],
    unsaved: form !== null && !submits && gateIsDraft(form, element),
    betweenLists: !submits && gateLiesBetweenLists(element),
    inItem: DOM.closest(element, 'li, tr, [role=listitem], [role=row]') !== null,
    toAnchor: element instanceof HTMLAnchorElement && gateGoesToAnchor(element),
  };
}

/**
 * A row's name takes in the buttons inside it, which a click on the row does not press.
 * @param {Element} element
 * @param {import('./resolve.js').Kind} kind
 */
function gateOwnName(element, kind) {
  const holdsControls = kind !== 'field' && DOM.all(element, GATE_NESTED).length > 0;
  return holdsControls ? computeName(element, false).name : nameOf(element);
}

/** @param {Element} element */
export function gateVisibleText(element) {
  if (element instanceof HTMLOptionElement) return element.label.slice(0, 300).toWellFormed();
  if (element instanceof HTMLInputElement) {
    return /^(submit|button|reset)$/.test(element.type) ? element.value.slice(0, 300).toWellFormed() : element.alt;
  }
  const text = gateTextOf(element, 300);
  if (text) return text;
  const drawn = ['::before', '::after'].map((part) => /^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1]);
  const images = [...DOM.all(element, 'img[alt], svg[aria-label], svg > title')].slice(0, 2);
  const labels = images.map((image) => DOM.attr(image, 'alt') ?? DOM.attr(image, 'aria-label') ?? DOM.text(image));
  return [...drawn, ...labels].filter(Boolean).join(' ').slice(0, 300).toWellFormed();
}

/**
 * What the page's authors called it and its icon.
 * @param {Element} element
 * @returns {string[]}
 */
function gateHints(element) {
  const small = DOM.all(element, '*').length <= 8;
  const icons = small ? [...DOM.all(element, 'svg, i, img, use, span[class*=icon i]')] : [];
  const hints = [element, ...icons].flatMap((part) => {
    const source = DOM.attr(part, 'src') ?? (DOM.tag(part) === 'use' ? (DOM.attr(part, 'href') ?? DOM.attr(part, 'xlink:href')) : null);
    const file = source?.startsWith('data:') ? '' : source?.split('?')[0].split(/[/#]/).pop();
    const own = ['id', 'name', 'data-testid', 'data-icon', 'data-action', 'icon'].map((name) => DOM.attr(part, name));
    return [...own, file, ...(DOM.attr(part, 'class') ?? '').split(/\s+/)];
  });
  if (element instanceof HTMLButtonElement) hints.push(element.value);
  return hints.flatMap((hint) => (hint ? [hint.slice(0, 60).toWellFormed()] : [])).slice(0, 30);
}

/**
 * The request that a link, or the attributes of htmx, Turbo or Rails, would send.
 * @param {Element} element
 * @returns {{ method?: string, url?: string }}
 */
function gateRequest(element) {
  for (const method of ['delete', 'post', 'put', 'patch']) {
    const url = DOM.attr(element, `hx-${method}`) ?? DOM.attr(element, `data-hx-${method}`);
    if (url !== null) return { method, url: gatePath(url) };
  }
  const href = DOM.attr(element, 'href') ?? '';
  const method = DOM.attr(element, 'data-turbo-method') ?? DOM.attr(element, 'data-method');
  const url = /^\s*(#(?![/!].)|javascript:|$)/i.test(href) ? '' : gatePath(href);
  return url || method ? { method: method?.toLowerCase() ?? 'get', url } : {};
}

/**
 * Whether a change to the control takes effect only when its form is submitted.
 * @param {HTMLFormElement} form
 * @param {Element} element
 */
function gateIsDraft(form, element) {
  const control = DOM.closest(element, 'select') ?? element;
  if (DOM.has(control, 'onchange') || DOM.has(form, 'onchange') || gateSubmitters(form).length === 0) return false;
  return gateFields(form).some((field) => DOM.matches(field, 'select, textarea, input:not([type=hidden], [type=submit], [type=button])'));
}

/**
 * Whether it is one of the buttons of a two-list chooser.
 * @param {Element} element
 */
function gateLiesBetweenLists(element) {
  let at = parentOf(element);
  for (let level = 0; at && level < 3; level++, at = parentOf(at)) {
    const lists = [...DOM.all(at, GATE_LISTS)];
    if (!DOM.matches(at, 'form, body, main')) {
      if (lists.length >= 2) return lists.length === 2;
      continue;
    }
    // With nothing to group them, only a place after one list and before the other shows it.
    const before = lists.filter((list) => list.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
    return lists.length === 2 && before.length === 1;
  }
  return false;
}

/**
 * Whether a link only goes to a place in a document.
 * @param {HTMLAnchorElement} link
 */
function gateGoesToAnchor(link) {
  if (!/^#[^/!]/.test(link.hash) || DOM.has(link, 'onclick') || link.search !== '') return false;
  if (link.pathname !== location.pathname) return /\.html?$/.test(link.pathname);
  const name = CSS.escape(link.hash.slice(1));
  return [...DOM.all(document, `#${name}, a[name="${name}"]`)].some((place) => place !== link);
}
