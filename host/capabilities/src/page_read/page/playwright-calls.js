// Reads a locator written as JavaScript or Python, such as `page.getByRole('row').first()`. Nothing is run.
import { Scanner, UnsupportedSelector, attributeTest, framesUnsupported, stateTest, step, textOfPattern, unescaped } from './playwright-steps.js';

/** @typedef {import('./playwright-steps.js').Step} Step */
/** @typedef {import('./playwright-steps.js').Test} Test */
/** @typedef {import('./playwright-steps.js').WantedText} WantedText */
/** @typedef {string | number | boolean | WantedText | Step[]} Value A `WantedText` is a regular expression. */
/** @typedef {(selector: string) => Step[]} ReadSelector */

export const LOCATOR_CALL = /^(?:await\s+)?(?:page\s*\.\s*)?(?:getBy\w+|get_by_\w+|locator|frame_?locator)\s*\(/i;

/**
 * @param {string} source
 * @param {ReadSelector} readSelector For the argument of `locator`.
 * @returns {Step[]}
 */
export function callSteps(source, readSelector) {
  const scanner = new Scanner(source);
  const steps = chain(scanner, readSelector);
  scanner.expect(/^;?$/);
  return steps;
}

/** @param {string} name */
const camelCase = (name) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

/**
 * @param {Scanner} scanner
 * @param {ReadSelector} readSelector
 * @returns {Step[]}
 */
function chain(scanner, readSelector) {
  scanner.take(/^(?:await\s+)?(?:page\s*\.)?/);
  const steps = [];
  do {
    const method = camelCase(scanner.expect(/^\w+/)[0]);
    /** @type {Map<string, Value>} The argument with no name is under the empty one. */
    const given = new Map();
    if (scanner.take(/^\(/)) {
      while (scanner.take(/^[\s,{}]*/) && !scanner.take(/^\)/)) {
        const name = camelCase(scanner.take(/^(["']?)(\w+)\1\s*[:=]/)?.[2] ?? '');
        if (given.has(name)) throw new UnsupportedSelector(`${method}() has too many arguments.`);
        given.set(name, value(scanner, readSelector));
      }
    }
    steps.push(...methodSteps(method, given, readSelector));
  } while (scanner.take(/^\./));
  return steps;
}

/**
 * @param {Scanner} scanner
 * @param {ReadSelector} readSelector
 * @returns {Value}
 */
function value(scanner, readSelector) {
  if (LOCATOR_CALL.test(scanner.rest)) return chain(scanner, readSelector);
  const pattern = scanner.take(/^\/((?:\\.|[^\\/])+)\/([a-z]*)/);
  if (pattern) return textOfPattern(pattern[1], pattern[2]);
  const word = scanner.take(/^(?:true|false|-?\d+)/i)?.[0].toLowerCase();
  if (word) return /\d/.test(word) ? Number(word) : word === 'true';
  return unescaped(scanner.expect(/^(["'`])((?:\\.|(?!\1)[^\\])*)\1/s)[2]);
}

/**
 * @param {string} method
 * @param {Map<string, Value>} given
 * @param {ReadSelector} readSelector
 * @returns {Step[]}
 */
function methodSteps(method, given, readSelector) {
  /** @param {string} name */
  const take = (name) => {
    const found = given.get(name);
    given.delete(name);
    return found;
  };
  const [first, exact] = [take(''), take('exact') === true];
  const misused = () => new UnsupportedSelector(`${method}() cannot take these arguments.`);
  /** @type {(found: Value | undefined) => WantedText} */
  const text = (found) => {
    if (typeof found === 'string') return { text: found, maxFit: exact ? 0 : 2 };
    if (typeof found === 'object' && !Array.isArray(found)) return found;
    throw misused();
  };
  /** @type {(found: Value | undefined) => Step[]} */
  const locator = (found) => {
    if (Array.isArray(found)) return found;
    if (typeof found === 'string') return readSelector(found);
    throw misused();
  };
  /** @type {(option: [string, Value]) => Test} */
  const filter = ([name, found]) => {
    if (name === 'visible') return { visible: found === true };
    if (!/^has(Not)?(Text)?$/.test(name)) throw misused();
    /** @type {Test} */
    const test = name.endsWith('Text') ? { kind: 'hasText', wanted: text(found) } : { has: locator(found) };
    return name.includes('Not') ? { not: test } : test;
  };
  /** @type {(name: string) => Test} */
  const attribute = (name) => {
    const { text: wanted, maxFit } = text(first);
    return attributeTest(name, maxFit === 2 ? '*=' : '=', wanted, maxFit === 0 ? '' : ' i');
  };

  if (method === 'getByRole') {
    const name = given.has('name') ? text(take('name')) : null;
    const states = [...given].map(([state, found]) => stateTest(state, String(found)));
    return [step('descendant', { role: text(first).text, name }, ...states)];
  }
  if (method === 'locator' || method === 'filter') return [...(method === 'locator' ? locator(first) : []), step('self', ...[...given].map(filter))];
  if (given.size > 0) throw misused();
  switch (method) {
    case 'getByText':
      return [step('descendant-or-self', { kind: 'text', wanted: text(first) })];
    case 'getByLabel':
      return [step('descendant', { kind: 'label', wanted: text(first) })];
    case 'getByPlaceholder':
      return [step('descendant', { kind: 'placeholder', wanted: text(first) })];
    case 'getByTestId':
      return [step('descendant', typeof first === 'string' ? attributeTest('data-testid', '=', first) : attribute('data-testid'))];
    case 'getByAltText':
      return [step('descendant', attribute('alt'))];
    case 'getByTitle':
      return [step('descendant', attribute('title'))];
    case 'first':
    case 'last':
      return [{ nth: method === 'first' ? 0 : -1 }];
    case 'nth':
      if (typeof first !== 'number') throw misused();
      return [{ nth: first }];
    case 'frameLocator':
    case 'contentFrame':
      throw framesUnsupported();
    default:
      throw new UnsupportedSelector(`${method}() is not supported.`);
  }
}
