// The form into which Playwright's selectors, its locator calls and XPath are all read.

/** @typedef {'self' | 'child' | 'descendant' | 'descendant-or-self' | 'parent' | 'ancestor' | 'next' | 'following-sibling' | 'preceding-sibling' | 'following' | 'preceding'} Axis */

/**
 * How much of a text must match: 0 all of it, 1 all of it in any case, 2 a part.
 * @typedef {{ text: string, maxFit: number }} WantedText
 */

/**
 * What an element must be like. `text` is the innermost element that shows a text, `ownText` one
 * that has it as a text node, and `hasText` any that holds it. `position` counts from 0, or back
 * from -1, among the elements that passed the tests before it.
 * @typedef {{ css: string }
 *   | { kind: 'text' | 'hasText' | 'label' | 'placeholder', wanted: WantedText }
 *   | { ownText: string }
 *   | { role: string, name: WantedText | null }
 *   | { state: string, value: string }
 *   | { visible: boolean }
 *   | { position: number }
 *   | { not: Test }
 *   | { has: Step[] }
 *   | { is: Step[] }} Test
 */

/**
 * One move from a set of elements to the next. `nth` counts like `position`, in the whole set.
 * @typedef {{ axis: Axis, tests: Test[] } | { nth: number } | { union: Step[][] }} Step
 */

const ADVICE = 'Use a ref, or a target such as `role` with `name`, `text` or `css`, narrowed by `within` or `nth`.';
const ROLE_STATES = new Set(['checked', 'disabled', 'expanded', 'level', 'pressed', 'selected']);

/** A selector that is written in one of these syntaxes, and cannot be used. */
export class UnsupportedSelector extends Error {
  /**
   * @param {string} problem A sentence.
   * @param {string} [advice]
   */
  constructor(problem, advice = ADVICE) {
    super(`${problem} ${advice}`);
  }
}

/** @returns {UnsupportedSelector} */
export function framesUnsupported() {
  return new UnsupportedSelector('A selector cannot step into a frame.', 'Frames are searched anyway, so leave that part out, or give the iframe in `within`.');
}

/**
 * @param {Axis} axis
 * @param {...Test} tests
 * @returns {Step}
 */
export function step(axis, ...tests) {
  return { axis, tests };
}

/**
 * @param {string} name
 * @param {string} operator Such as `=` or `*=`.
 * @param {string} value
 * @param {string} [flag]
 * @returns {Test}
 */
export function attributeTest(name, operator, value, flag = '') {
  const quoted = value.replace(/["\\\n\r\f]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `);
  return { css: `[${name}${operator}"${quoted}"${flag}]` };
}

/**
 * @param {string} state
 * @param {string} value
 * @returns {Test}
 */
export function stateTest(state, value) {
  if (ROLE_STATES.has(state)) return { state, value };
  throw new UnsupportedSelector(`A role cannot be narrowed by ${state}.`, `Use name, or one of ${[...ROLE_STATES].join(', ')}.`);
}

/**
 * Only a pattern that stands for a plain text is taken: any other could stall the page.
 * @param {string} source
 * @param {string} flags
 * @returns {WantedText}
 */
export function textOfPattern(source, flags) {
  const isWhole = source.startsWith('^') && source.endsWith('$');
  const body = isWhole ? source.slice(1, -1) : source;
  if (/[\\^$.*+?()[\]{}|]/.test(body.replace(/\\\W/g, ''))) {
    throw new UnsupportedSelector(`The regular expression /${source}/ is not supported.`, 'Give a part of the text, which matches in any letter case.');
  }
  return { text: body.replace(/\\(\W)/g, '$1'), maxFit: !isWhole ? 2 : flags.includes('i') ? 1 : 0 };
}

/**
 * Reads `"whole"`, `"part"i`, `/pattern/i` or a bare part.
 * @param {string} written
 * @returns {WantedText}
 */
export function wantedText(written) {
  const pattern = /^\/(.+)\/([dgimsuy]*)$/s.exec(written);
  if (pattern) return textOfPattern(pattern[1], pattern[2]);
  const quoted = /^(["'])(.*)\1\s*([is]?)$/s.exec(written);
  return quoted ? { text: unescaped(quoted[2]), maxFit: quoted[3] === 'i' ? 2 : 0 } : { text: written, maxFit: 2 };
}

/** @param {string} body What lies between a JavaScript string's quotes. */
export function unescaped(body) {
  return body.replace(/\\(u[\da-f]{4}|.)/gis, (_, escape) => {
    if (escape.length > 1) return String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[nrt]/.test(escape) ? ' ' : escape;
  });
}

/** Reads a text from its start, one pattern at a time. */
export class Scanner {
  /** @param {string} text */
  constructor(text) {
    this.rest = text.trim();
  }

  /**
   * @param {RegExp} pattern It starts with `^`.
   * @returns {RegExpExecArray | null} The match, which is consumed with the space after it.
   */
  take(pattern) {
    const match = pattern.exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length).trimStart();
    return match;
  }

  /** @param {RegExp} pattern */
  expect(pattern) {
    const match = this.take(pattern);
    if (match) return match;
    throw new UnsupportedSelector(this.rest === '' ? 'It ends too early.' : `It is not supported from ${JSON.stringify(this.rest.slice(0, 40))} on.`);
  }
}
