// Reads the selectors that models know from Playwright: `form >> role=button[name="Go"] >> nth=0`.
import { LOCATOR_CALL, callSteps } from './playwright-calls.js';
import { cssSteps, isExtendedCss } from './playwright-css.js';
import { Scanner, UnsupportedSelector, attributeTest, framesUnsupported, stateTest, step, wantedText } from './playwright-steps.js';
import { xpathSteps } from './playwright-xpath.js';

/** @typedef {import('./playwright-steps.js').Step} Step */
/** @typedef {import('./playwright-steps.js').Test} Test */

/** It also bounds the parsers' recursion, and the number of passes over the page. */
const MAX_LENGTH = 1000;
const ENGINE = /^(?:internal:)?([\w-]+)\s*=\s*(.*)$/s;
const XPATH = /^\(*\s*(?:\.?\/\/|\.\.|\.\/|\/html\b)/;
const ROLE_OPTION = /^\[\s*([\w-]+)\s*(?:(\*?=)\s*((?:"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|[^\]"'])+))?\]/;

/**
 * @param {string} written
 * @returns {Step[] | null} Null if it has none of Playwright's syntax, and so is for the browser to read.
 * @throws {UnsupportedSelector}
 */
export function parsePlaywright(written) {
  const selector = written.trim();
  const isCall = LOCATOR_CALL.test(selector);
  if (!isCall && !ENGINE.test(selector) && !XPATH.test(selector) && !/^["']/.test(selector)) {
    if (splitChain(selector).length === 1 && !isExtendedCss(selector)) return null;
  }
  if (selector.length > MAX_LENGTH) throw new UnsupportedSelector(`It is longer than ${MAX_LENGTH} characters.`);
  return isCall ? callSteps(selector, chainSteps) : chainSteps(selector);
}

/**
 * @param {string} selector
 * @returns {Step[]}
 */
function chainSteps(selector) {
  const parts = splitChain(selector);
  if (parts.slice(0, -1).some((part) => /^(?:css=)?iframe(?:[#.[]|$)/.test(part)) && !parts[1].startsWith('nth=')) throw framesUnsupported();
  return parts.flatMap((part) => {
    const [, engine, body] = ENGINE.exec(part) ?? [];
    if (engine) return engineSteps(engine, body);
    if (/^["']/.test(part)) return engineSteps('text', part);
    return XPATH.test(part) ? xpathSteps(part) : cssSteps(part);
  });
}

/**
 * @param {string} selector
 * @returns {string[]} The parts between each `>>` that is outside quotes.
 */
function splitChain(selector) {
  const parts = [];
  let [start, quote] = [0, ''];
  const isBareText = () => /^\s*(?:text|label|placeholder)\s*=\s*[^\s"']/.test(selector.slice(start, start + 40));
  for (const { 0: mark, index } of selector.matchAll(/\\.|["']|>{2,}/gs)) {
    if (quote) {
      if (mark === quote) quote = '';
    } else if (mark.startsWith('>')) {
      parts.push(selector.slice(start, index));
      start = index + mark.length;
    } else if (mark.length === 1 && !isBareText()) {
      quote = mark;
    }
  }
  return [...parts, selector.slice(start)].map((part) => part.trim());
}

/**
 * @param {string} engine
 * @param {string} body
 * @returns {Step[]}
 */
function engineSteps(engine, body) {
  if (body === '') throw new UnsupportedSelector(`Nothing follows ${engine}=.`);
  switch (engine) {
    case 'css':
      return cssSteps(body);
    case 'xpath':
      return xpathSteps(body);
    case 'text':
      return [step('descendant-or-self', { kind: 'text', wanted: wantedText(body) })];
    case 'has-text':
      return [step('self', { kind: 'hasText', wanted: wantedText(body) })];
    case 'label':
    case 'placeholder':
      return [step('descendant', { kind: engine, wanted: wantedText(body) })];
    case 'role':
      return [step('descendant', ...roleTests(body))];
    case 'testid':
    case 'attr':
      return body.startsWith('[') ? cssSteps(body.replace(/"s\]$/, '"]')) : engineSteps('data-testid', body);
    case 'testId':
      return engineSteps('data-testid', body);
    case 'id':
    case 'data-testid':
    case 'data-test-id':
    case 'data-test':
      return [step('descendant', attributeTest(engine, '=', wantedText(body).text))];
    case 'visible':
      return [step('self', { visible: new Scanner(body).expect(/^(?:true|false)$/)[0] === 'true' })];
    case 'nth':
      return [{ nth: Number(new Scanner(body).expect(/^-?\d+$/)[0]) }];
    case 'control':
      throw framesUnsupported();
    default:
      throw new UnsupportedSelector(`${engine}= is not supported here.`);
  }
}

/**
 * @param {string} body Such as `button[name="Go"][pressed]`.
 * @returns {Test[]}
 */
function roleTests(body) {
  const scanner = new Scanner(body);
  const [role] = scanner.expect(/^[a-z-]+/i);
  let name = null;
  const states = [];
  while (scanner.rest !== '') {
    const [, option, operator, value = 'true'] = scanner.expect(ROLE_OPTION);
    const wanted = wantedText(value.trim());
    if (option !== 'name' || !operator) states.push(stateTest(option, wanted.text));
    else if (operator === '*=') name = { ...wanted, maxFit: 2 };
    else name = /^\/|["']\s*[is]\s*$/.test(value) ? wanted : { ...wanted, maxFit: 1 };
  }
  return [{ role, name }, ...states];
}
