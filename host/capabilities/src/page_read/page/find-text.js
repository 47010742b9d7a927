// Finding the innermost elements that show a text, in one pass over the page.
import { DOM } from '#engine/element/dom.js';
import { paintedText } from './editors.js';
import { TEXTLESS_TAGS } from '#engine/element/name.js';
import { flatChildren, isPassword } from '#engine/element/registry.js';
import { comparableText, matchableText, plainForm } from '#engine/element/strings.js';

/** @typedef {import('./find.js').Finding} Finding */
/** @typedef {{ element: Element, parent: TextSpan | null, start: number, end: number, firstPiece: number, lastPiece: number }} TextSpan */

/** Stands for an element's edge, which may or may not show as a space. */
const ELEMENT_EDGE = '\0';

/**
 * @param {Element} root
 * @param {string} wanted In matchable form, and not empty.
 * @param {import('./find.js').TextFilter} mayMatch
 * @returns {Finding[]}
 */
export function findByText(root, wanted, mayMatch) {
  const { text, spans, pieces } = layOutText(root);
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
    // The host knows a secret as it is written, which may not be its plain form.
    const written = comparableText(pieces.slice(span.firstPiece, span.lastPiece).join(''));
    return mayMatch(fit === 0 ? wanted : comparableText(own.replaceAll(ELEMENT_EDGE, ''))) && mayMatch(written) ? { span, fit } : [];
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
 * @returns {{ text: string, spans: TextSpan[], pieces: string[] }} All its text, each element's stretch of that, and the text as it is written.
 */
function layOutText(root) {
  let text = '';
  /** @type {string[]} */
  const pieces = [];
  /** @type {TextSpan[]} */
  const spans = [];
  /** @type {{ span: TextSpan, children: Node[], at: number }[]} */
  const path = [];
  /** @param {Element} element */
  const open = (element) => {
    const span = { element, parent: path.at(-1)?.span ?? null, start: text.length, end: 0, firstPiece: pieces.length, lastPiece: 0 };
    spans.push(span);
    text += ELEMENT_EDGE;
    if (element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type) && !isPassword(element)) {
      text += matchableText(element.value);
      pieces.push(element.value);
    } else if (element instanceof HTMLCanvasElement) {
      const painted = paintedText(element);
      text += matchableText(painted);
      pieces.push(painted);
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
      level.span.lastPiece = pieces.length;
      path.pop();
    } else if (child instanceof Text) {
      text += plainForm(child.data).replace(/\s+/g, ' ').toWellFormed();
      pieces.push(child.data);
    } else if (child instanceof Element && !TEXTLESS_TAGS.has(DOM.tag(child)) && DOM.tag(child) !== 'iframe') {
      open(child);
    }
  }
  return { text, spans, pieces };
}
