// Text that CSS puts before and after an element.
import { unescapeCss } from './styles.js';

const CONTENT_TOKEN = /[\w-]+\((?:"(?:\\[^]|[^"\\])*"|[^)"])*\)|"((?:\\[^]|[^"\\])*)"|\//g;

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 * @returns {string}
 */
export function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  let text = '';
  for (const [token, quoted] of content.matchAll(CONTENT_TOKEN)) {
    // What follows a slash is the alternative text.
    if (token === '/') text = '';
    else if (quoted) text += unescapeCss(quoted);
  }
  // An icon font's glyphs mean nothing outside that font.
  text = text.replace(/\p{Co}/gu, '');
  return text && style.display !== 'inline' ? ` ${text} ` : text;
}
