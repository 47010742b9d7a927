// Reading a CSS selector, to learn which attributes it compares with a value.

/**
 * @typedef {object} SelectorToken
 * @property {string} text Comments are emptied, and what the selector leaves open is closed.
 * @property {number} depth How many brackets are around it.
 * @property {string} [compares] On the last token of a comparison, the attribute's name as written, unescaped.
 */

/** Stands for `:lang()` in `compares`. No attribute's name holds a space. */
export const LANGUAGE_COMPARISON = ' lang';

const CSS_ESCAPE = String.raw`\\(?:[\da-f]{1,6}[ \t\n]?|[^\n]|$)`;
const CSS_TOKEN = new RegExp(
  [
    String.raw`(?<gap>(?:[ \t\n]|/\*[^]*?(?:\*/|$))+)`,
    String.raw`(?<quote>["'])(?<quoted>(?:${CSS_ESCAPE}|\\\n|(?!\k<quote>)[^\\\n])*)(?<end>\k<quote>|$)?`,
    String.raw`(?<name>(?:[\w\x80-\uffff-]|${CSS_ESCAPE})+)`,
    '[^]',
  ].join('|'),
  'gi',
);
const CSS_ESCAPES = new RegExp(CSS_ESCAPE, 'gi');
const EMPTY_COMMENT = '/**/';
const CLOSING_BRACKETS = new Map([['(', ')'], ['[', ']'], ['{', '}']]);

/**
 * The browser must be given these tokens and not the selector as it came. `:is()` forgives any
 * text, so only then is it certain to see no comparison that was missed here.
 * @param {string} selector
 * @returns {SelectorToken[]}
 */
export function parseSelector(selector) {
  /** @type {SelectorToken[]} */
  const tokens = [];
  /** @type {{ closer: string, compares?: string }[]} */
  const open = [];
  /** @type {{ text: string, name?: string }[]} The tokens so far, less the gaps that are only comments. */
  const read = [];
  let lastName = '';

  for (const { text, name } of splitSelector(selector)) {
    const block = open.at(-1);
    if (text === block?.closer) {
      open.pop();
      tokens.push({ text, depth: open.length, compares: block.compares });
    } else {
      const before = read.at(-1);
      const compares = name === undefined ? undefined : before?.text === '#' ? 'id' : before?.text === '.' ? 'class' : undefined;
      tokens.push({ text, depth: open.length, compares });
      if (text === '=' && block?.closer === ']') block.compares = lastName;
      const closer = CLOSING_BRACKETS.get(text);
      const isLanguage = text === '(' && before?.name?.toLowerCase() === 'lang';
      if (closer) open.push({ closer, compares: isLanguage ? LANGUAGE_COMPARISON : undefined });
    }
    lastName = name ?? lastName;
    if (text !== EMPTY_COMMENT) read.push({ text, name });
  }
  for (let block = open.pop(); block; block = open.pop()) {
    tokens.push({ text: block.closer, depth: open.length, compares: block.compares });
  }
  return tokens;
}

/**
 * @param {string} selector
 * @returns {{ text: string, name?: string }[]} Each `text` ends where it does whatever follows it.
 */
function splitSelector(selector) {
  const source = selector.replace(/\r\n?|\f/g, '\n').replaceAll('\0', '\ufffd');
  return [...source.matchAll(CSS_TOKEN)].map(({ 0: text, index, groups }) => {
    const { gap, quote, quoted, end, name: written } = groups ?? {};
    if (gap) return { text: gap.replace(/\/\*[^]*?(?:\*\/|$)/g, '') === '' ? EMPTY_COMMENT : ' ' };
    // A string that a line break cuts off, or a backslash before one, is valid nowhere.
    if (text === '\\' ? !written : quote && end === undefined && index + text.length < source.length) return { text: '!' };
    if (quote) return { text: quote + closeEscapes(quoted, '') + quote };
    if (!written) return { text };
    const name = unescapeName(written);
    // `url(` is valid nowhere either, and the browser splits what follows it by other rules.
    if (/url$/i.test(name) && source[index + text.length] === '(') return { text: 'unknown' };
    return { text: closeEscapes(written, '\ufffd'), name };
  });
}

/**
 * @param {string} written
 * @param {string} atEnd What a backslash means as the selector's last character.
 */
function closeEscapes(written, atEnd) {
  return written.replace(CSS_ESCAPES, (escape) => {
    if (escape === '\\') return atEnd;
    return /^\\[\da-f]/i.test(escape) ? `${escape.trimEnd()} ` : escape;
  });
}

/** @param {string} written */
function unescapeName(written) {
  return written.replace(CSS_ESCAPES, (escape) => {
    const code = Number.parseInt(escape.slice(1), 16);
    if (Number.isNaN(code)) return escape.slice(1) || '\ufffd';
    return code === 0 || code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code).toWellFormed();
  });
}
