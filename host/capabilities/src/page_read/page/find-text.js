// Finding the innermost elements that show a text, in one pass over the page.
import { DOM } from '#engine/element/dom.js';
import { TEXTLESS_TAGS } from '#engine/element/name.js';
import { flatChildren, isPassword } from '#engine/element/registry.js';
import { comparableText, withoutInvisible } from '#engine/element/strings.js';

/** @typedef {import('./find.js').Finding} Finding */
/** @typedef {{ element: Element, parent: TextSpan | null, start: number, end: number }} TextSpan */

/** Stands for an element's edge, which may or may not show as a space. */
const ELEMENT_EDGE = '\0';

/**
 * @param {Element} root
 * @param {string} wanted In comparable form, and not empty.
 * @param {import('./find.js').TextFilter} mayMatch
 * @returns {Finding[]}
 */
export function findByText(root, wanted, mayMatch) {
  const { text, spans } = layOutText(root);
  const source = [...wanted]
    .map((letter) => (letter === ' ' ? ' ' : letter.replace(/[\\^$.*+?()[\]{}|/]/, '\\$&')))
    .join('\\0*')
    .replaceAll('\\0* \\0*', '[ \\0]+');
  /** @type {Set<TextSpan>} */
  const hits = new Set();
  let at = 0;
  for (const { index, 0: found } of text.matchAll(new RegExp(source, 'giu'))) {
    while (at + 1 < spans.length && spans[at + 1].start <= index) at++;
    let span = spans[at];
    while (span.parent && span.end < index + found.length) span = span.parent;
    hits.add(span);
  }
  const whole = `^[ \\0]*${source}[ \\0]*$`;
  const [exact, anyCase] = [new RegExp(whole, 'u'), new RegExp(whole, 'iu')];
  // Secrets go first, or one would show by displacing a match around it.
  const fits = [...hits].flatMap((span) => {
    const own = text.slice(span.start, span.end);
    const fit = exact.test(own) ? 0 : anyCase.test(own) ? 1 : 2;
    return mayMatch(fit === 0 ? wanted : comparableText(own.replaceAll(ELEMENT_EDGE, ''))) ? { span, fit } : [];
  });
  /** @type {Set<TextSpan>} */
  const outer = new Set();
  for (const hit of fits) {
    for (let span = hit.span.parent; span && !outer.has(span); span = span.parent) outer.add(span);
  }
  return fits.filter(({ span }) => !outer.has(span)).map(({ span, fit }) => ({ element: span.element, fit }));
}

/**
 * @param {Element} root
 * @returns {{ text: string, spans: TextSpan[] }} All its text, and each element's stretch of that.
 */
function layOutText(root) {
  let text = '';
  /** @type {TextSpan[]} */
  const spans = [];
  /** @type {{ span: TextSpan, children: Node[], at: number }[]} */
  const path = [];
  /** @param {Element} element */
  const open = (element) => {
    const span = { element, parent: path.at(-1)?.span ?? null, start: text.length, end: 0 };
    spans.push(span);
    text += ELEMENT_EDGE;
    if (element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type) && !isPassword(element)) {
      text += comparableText(element.value);
    }
    path.push({ span, children: flatChildren(element), at: 0 });
  };
  open(root);
  while (path.length > 0) {
    const level = path[path.length - 1];
    const child = level.children[level.at++];
    if (!child) {
      text += ELEMENT_EDGE;
      level.span.end = text.length;
      path.pop();
    } else if (child instanceof Text) {
      text += withoutInvisible(child.data).replace(/\s+/g, ' ').toWellFormed();
    } else if (child instanceof Element && !TEXTLESS_TAGS.has(DOM.tag(child)) && DOM.tag(child) !== 'iframe') {
      open(child);
    }
  }
  return { text, spans };
}
