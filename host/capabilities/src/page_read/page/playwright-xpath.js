// Reads the common part of XPath. The browser's own engine is not used, because its string
// functions could spell out a secret, or the text of a script.
import { Scanner, UnsupportedSelector, attributeTest, step } from './playwright-steps.js';

/** @typedef {import('./playwright-steps.js').Axis} Axis */
/** @typedef {import('./playwright-steps.js').Step} Step */
/** @typedef {import('./playwright-steps.js').Test} Test */

const AXIS = /^(self|child|descendant|descendant-or-self|parent|ancestor|(?:following|preceding)(?:-sibling)?)::/;
const LITERAL = /^(?:"([^"]*)"|'([^']*)')/;
const OWN_TEXT = /^(?:text\(\)|normalize-space\(\s*text\(\)\s*\))/;
const ALL_TEXT = /^(?:\.(?![./])|(?:normalize-space|string)\(\s*\.?\s*\))/;
const ATTRIBUTE = /^@([a-z_][\w-]*)/i;

/**
 * @param {string} expression
 * @returns {Step[]}
 */
export function xpathSteps(expression) {
  const scanner = new Scanner(expression);
  const steps = union(scanner);
  scanner.expect(/^$/);
  return steps;
}

/**
 * @param {Scanner} scanner
 * @returns {Step[]}
 */
function union(scanner) {
  const paths = [path(scanner)];
  while (scanner.take(/^\|/)) paths.push(path(scanner));
  return [{ union: paths }];
}

/**
 * As in Playwright, a leading slash starts from what was found so far.
 * @param {Scanner} scanner
 * @returns {Step[]}
 */
function path(scanner) {
  /** @type {Step[]} */
  const steps = [];
  if (scanner.take(/^\(/)) {
    steps.push(...union(scanner));
    scanner.expect(/^\)/);
    for (const test of predicates(scanner)) steps.push('position' in test ? { nth: test.position } : step('self', test));
  } else if (!scanner.rest.startsWith('/')) {
    steps.push(locationStep(scanner));
  }
  for (let slash; (slash = scanner.take(/^\/\/?/)); ) {
    if (slash[0] === '//') steps.push(step('descendant-or-self'));
    steps.push(locationStep(scanner));
  }
  return steps;
}

/**
 * @param {Scanner} scanner
 * @returns {Step}
 */
function locationStep(scanner) {
  if (scanner.take(/^\.\./)) return step('parent');
  if (scanner.take(/^\./)) return step('self');
  const axis = /** @type {Axis} */ (scanner.take(AXIS)?.[1] ?? 'child');
  const [tag] = scanner.expect(/^(?:\*|[a-z][\w-]*(?![\w(:-]))/i);
  return step(axis, { css: tag }, ...predicates(scanner));
}

/**
 * @param {Scanner} scanner
 * @returns {Test[]}
 */
function predicates(scanner) {
  /** @type {Test[]} */
  const tests = [];
  while (scanner.take(/^\[/)) {
    const position = scanner.take(/^(?:position\(\)\s*=\s*)?([1-9]\d*|last\(\))/)?.[1];
    tests.push(position ? { position: position === 'last()' ? -1 : Number(position) - 1 } : either(scanner));
    scanner.expect(/^\]/);
  }
  return tests;
}

/**
 * @param {Scanner} scanner
 * @returns {Test}
 */
function either(scanner) {
  const choices = [];
  do {
    const tests = [condition(scanner)];
    while (scanner.take(/^and\b/)) tests.push(condition(scanner));
    choices.push(tests);
  } while (scanner.take(/^or\b/));
  if (choices.flat().length === 1) return choices[0][0];
  return { is: [{ union: choices.map((tests) => [step('descendant', ...tests)]) }] };
}

/**
 * @param {Scanner} scanner
 * @returns {Test}
 */
function condition(scanner) {
  const opening = scanner.take(/^(not|contains|starts-with)?\s*\(/);
  if (opening) {
    const test = opening[1] === 'contains' || opening[1] === 'starts-with' ? partTest(scanner, opening[1]) : either(scanner);
    scanner.expect(/^\)/);
    return opening[1] === 'not' ? { not: test } : test;
  }
  const attribute = scanner.take(ATTRIBUTE)?.[1];
  if (attribute) return scanner.take(/^=/) ? attributeTest(attribute, '=', literal(scanner)) : { css: `[${attribute}]` };
  if (scanner.take(OWN_TEXT)) {
    scanner.expect(/^=/);
    return { ownText: literal(scanner) };
  }
  const steps = scanner.take(ALL_TEXT) ? null : path(scanner);
  if (steps && !scanner.rest.startsWith('=')) return { has: steps };
  scanner.expect(/^=/);
  /** @type {Test} */
  const whole = { kind: 'hasText', wanted: { text: literal(scanner), maxFit: 0 } };
  return steps ? { has: [...steps, step('self', whole)] } : whole;
}

/**
 * @param {Scanner} scanner After the function's opening bracket.
 * @param {'contains' | 'starts-with'} name
 * @returns {Test}
 */
function partTest(scanner, name) {
  const attribute = scanner.take(ATTRIBUTE)?.[1];
  if (!attribute && name === 'starts-with') throw new UnsupportedSelector('starts-with() is supported for attributes only.', 'Use contains().');
  const isOwn = !attribute && scanner.take(OWN_TEXT);
  if (!attribute && !isOwn) scanner.expect(ALL_TEXT);
  scanner.expect(/^,/);
  const text = literal(scanner);
  if (attribute) return attributeTest(attribute, name === 'contains' ? '*=' : '^=', text);
  return { kind: isOwn ? 'text' : 'hasText', wanted: { text, maxFit: 2 } };
}

/** @param {Scanner} scanner */
function literal(scanner) {
  const [, double, single] = scanner.expect(LITERAL);
  return double ?? single;
}
