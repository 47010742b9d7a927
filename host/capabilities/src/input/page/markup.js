// The HTML that is copied and pasted. It goes from one site to another, so it keeps only plain
// formatting: nothing that runs, and nothing that its page did not show.
import { DOM } from '#engine/element/dom.js';

const KEPT_TAGS = new Set(
  `a b blockquote br caption code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s small strike
  strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/),
);
const DROPPED = 'script, style, template, noscript, head, iframe, object, select, textarea, svg, math';
const MAX_DEPTH = 200;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {Range} range
 * @returns {string} Empty if the selection has no formatting.
 */
export function selectedMarkup(range) {
  let top = range.commonAncestorContainer;
  // Formatting around the whole selection belongs to it, and so does the table around its rows.
  for (let at = /** @type {Node | null} */ (top); at && !(at instanceof Element && getComputedStyle(at).display === 'block'); at = DOM.parent(at)) top = at;
  if (top instanceof Element && DOM.closest(top, 'td, th')?.contains(range.commonAncestorContainer)) top = range.commonAncestorContainer;
  const markup = serialize(top, range, 0);
  return /<(?!\/?(div|br)>)/.test(markup) ? markup : '';
}

/**
 * @param {string} html
 * @returns {string} Empty if it cannot be parsed, as under Trusted Types.
 */
export function safeMarkup(html) {
  try {
    return serialize(new DOMParser().parseFromString(html, 'text/html').documentElement, null, 0);
  } catch {
    return '';
  }
}

/**
 * @param {Node} node
 * @param {Range | null} range With one, only what is shown inside it.
 * @param {number} depth
 * @returns {string}
 */
function serialize(node, range, depth) {
  if (depth > MAX_DEPTH || (range && !range.intersectsNode(node))) return '';
  if (node instanceof Text) {
    return escaped(node.data.slice(node === range?.startContainer ? range.startOffset : 0, node === range?.endContainer ? range.endOffset : undefined));
  }
  if (node instanceof Element && (DOM.matches(node, DROPPED) || (range && isLeftOut(node)))) return '';
  let inner = '';
  for (let child = DOM.first(node); child; child = DOM.next(child)) inner += serialize(child, range, depth + 1);
  const tag = node instanceof Element ? DOM.tag(node) : '';
  if (!(node instanceof Element) || !KEPT_TAGS.has(tag)) return inner;
  return `<${tag}${attributesOf(node)}>${/^(br|hr|img)$/.test(tag) ? '' : `${inner}</${tag}>`}`;
}

/** @param {Element} element */
function isLeftOut(element) {
  const { display, visibility, userSelect } = getComputedStyle(element);
  return display === 'none' || visibility !== 'visible' || userSelect === 'none';
}

/** @param {Element} element */
function attributesOf(element) {
  const kept = ['alt', 'colspan', 'rowspan'].map((name) => [name, DOM.attr(element, name)]);
  if (element instanceof HTMLAnchorElement && /^(https?|mailto):/.test(element.href)) kept.push(['href', element.href]);
  if (element instanceof HTMLImageElement && /^(https?:|data:image\/)/.test(element.src)) kept.push(['src', element.src]);
  return kept.map(([name, value]) => (value ? ` ${name}="${escaped(value)}"` : '')).join('');
}
