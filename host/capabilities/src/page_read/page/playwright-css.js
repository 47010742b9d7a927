// Reads CSS that has Playwright's pseudo-classes, such as `tr:has-text("Ada") button:visible`.
import { parseSelector } from './find-selector.js';
import { UnsupportedSelector, step, textOfPattern, wantedText } from './playwright-steps.js';

/** @typedef {import('./find-selector.js').SelectorToken} SelectorToken */
/** @typedef {import('./playwright-steps.js').Axis} Axis */
/** @typedef {import('./playwright-steps.js').Step} Step */
/** @typedef {import('./playwright-steps.js').Test} Test */

const SUPPORTED = ['has-text', 'contains', 'text', 'text-is', 'text-matches', 'visible', 'hidden', 'nth-match'];
/** Playwright's for layout, and jQuery's for position. */
const UNSUPPORTED = ['near', 'left-of', 'right-of', 'above', 'below', 'light', 'eq', 'gt', 'lt', 'first', 'last', 'even', 'odd'];
const EXTENSIONS = new Set([...SUPPORTED, ...UNSUPPORTED]);

/** @type {Map<string, Axis>} */
const COMBINATORS = new Map([['>', 'child'], ['+', 'next'], ['~', 'following-sibling']]);

/** @param {string} selector */
export function isExtendedCss(selector) {
  return hasExtension(parseSelector(selector));
}

/**
 * @param {string} selector
 * @returns {Step[]}
 */
export function cssSteps(selector) {
  return listSteps(parseSelector(selector));
}

/** @param {SelectorToken[]} tokens */
function hasExtension(tokens) {
  return tokens.some(({ text }, at) => tokens[at - 1]?.text === ':' && EXTENSIONS.has(text));
}

/**
 * @param {SelectorToken[]} tokens
 * @returns {SelectorToken[][]} The parts between its outermost commas.
 */
function splitAtCommas(tokens) {
  /** @type {SelectorToken[][]} */
  const parts = [[]];
  for (const token of tokens) {
    if (token.text === ',' && token.depth === tokens[0].depth) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/**
 * @param {SelectorToken[]} tokens
 * @returns {Step[]}
 */
function listSteps(tokens) {
  return [{ union: splitAtCommas(tokens).map(complexSteps) }];
}

/**
 * @param {SelectorToken[]} tokens
 * @returns {Step[]} One for each compound selector.
 */
function complexSteps(tokens) {
  /** @type {{ axis: Axis, tokens: SelectorToken[] }[]} */
  const compounds = [{ axis: 'descendant', tokens: [] }];
  for (const token of tokens) {
    const last = compounds[compounds.length - 1];
    const axis = COMBINATORS.get(token.text);
    if (token.depth > tokens[0].depth || !(axis || token.text === ' ')) last.tokens.push(token);
    else if (last.tokens.length > 0) compounds.push({ axis: axis ?? 'descendant', tokens: [] });
    else if (axis) last.axis = axis;
  }
  const last = compounds[compounds.length - 1];
  if (last.tokens.length === 0) {
    if (compounds.length === 1 || last.axis !== 'descendant') throw new UnsupportedSelector('A part of it is empty.');
    compounds.pop();
  }
  return compounds.map(({ axis, tokens: own }) => {
    const isScope = own[0].text === ':' && own[1]?.text === 'scope';
    return isScope ? step('self', ...compoundTests(own.slice(2))) : step(axis, ...compoundTests(own));
  });
}

/**
 * @param {SelectorToken[]} tokens
 * @returns {Test[]}
 */
function compoundTests(tokens) {
  let css = '';
  /** @type {Test[]} */
  const tests = [];
  for (let at = 0; at < tokens.length; at++) {
    const { text, depth } = tokens[at];
    const isPseudo = text === ':' && depth === tokens[0].depth && at + 1 < tokens.length;
    const hasArgument = isPseudo && tokens[at + 2]?.text === '(';
    const end = hasArgument ? tokens.findIndex((token, index) => index > at + 2 && token.depth === depth) : at + 1;
    if (isPseudo && hasExtension(tokens.slice(at, end + 1))) {
      tests.push(pseudoTest(tokens[at + 1].text, tokens.slice(at + 3, end)));
      at = end;
    } else {
      css += text;
    }
  }
  return css === '' ? tests : [{ css }, ...tests];
}

/**
 * @param {string} name
 * @param {SelectorToken[]} argument
 * @returns {Test}
 */
function pseudoTest(name, argument) {
  /** @param {SelectorToken[]} tokens */
  const written = (tokens = []) => tokens.map(({ text }) => text).join('').trim();
  const part = () => {
    const wanted = wantedText(written(argument));
    return /^["']/.test(written(argument)) ? { ...wanted, maxFit: 2 } : wanted;
  };
  const parts = splitAtCommas(argument);
  switch (name) {
    case 'visible':
    case 'hidden':
      return { visible: name === 'visible' };
    case 'has-text':
    case 'contains':
      return { kind: 'hasText', wanted: part() };
    case 'text':
      return { kind: 'text', wanted: part() };
    case 'text-is':
      return { ownText: part().text };
    case 'text-matches':
      return { kind: 'text', wanted: textOfPattern(wantedText(written(parts[0])).text, written(parts[1])) };
    case 'has':
      return { has: listSteps(argument) };
    case 'is':
    case 'where':
      return { is: listSteps(argument) };
    case 'not':
      return { not: { is: listSteps(argument) } };
    case 'nth-match': {
      const number = written(parts.pop());
      if (parts.length === 0 || !/^[1-9]\d*$/.test(number)) throw new UnsupportedSelector(':nth-match() takes a selector and a number from 1.');
      return { is: [{ union: parts.map(complexSteps) }, { nth: Number(number) - 1 }] };
    }
    default:
      throw new UnsupportedSelector(`:${name} is not supported here.`);
  }
}
