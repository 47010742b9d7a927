// Seeded properties of the reader of Playwright's selectors and XPath.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parsePlaywright } from '../../host/capabilities/src/page_read/page/playwright-parse.js';
import { UnsupportedSelector } from '../../host/capabilities/src/page_read/page/playwright-steps.js';

let state = 12;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const pick = (choices) => choices[below(choices.length)];
const some = (choices, most) => Array.from({ length: 1 + below(most) }, () => pick(choices)).join('');

const PIECES = [
  ...'()[]{}"\'`\\/,.:;=>+~*@|#^$ \n0', '>>', '//', '..', '::', 'a', 'é', '😀', '\ud83d', ' and ', 'not(', 'text()', 'contains(', 'last()',
  ':has-text(', ':visible', ':has(', ':not(', ':is(', ':nth-match(', ':text-matches(', ':scope', 'role=', 'text=', 'xpath=', 'css=', 'nth=',
  '[name=', 'getByRole(', 'locator(', '.filter(', 'has:', 'name:', '.nth(', 'ancestor::', '/*', '*/',
];
const VALID = [
  'tr:has(td:text-is("A")) > button:visible, a:not(:has-text("B"))', 'form >> role=button[name="Go"][pressed] >> nth=0',
  '(//tr[td="A" or not(@id)]/ancestor::table)[last()] | //a[contains(text(), "B")]', ':nth-match(a:text-matches("b", "i"), 2)',
  "page.getByRole('row', { name: /A/i }).filter({ has: page.locator('b') }).nth(1)",
];

function mutated(selector) {
  const at = below(selector.length);
  return selector.slice(0, at) + pick(['', some(PIECES, 2)]) + selector.slice(at + below(6));
}

/** Every value under one of `keys`, at any depth. */
const valuesOf = (tree, ...keys) => Object.entries(tree ?? {}).flatMap(([key, value]) => {
  if (keys.includes(key)) return [value];
  return typeof value === 'object' ? valuesOf(value, ...keys) : [];
});

test('any text is read, left to the browser, or refused with advice', () => {
  const outcomes = new Set();
  for (let round = 0; round < 10_000; round++) {
    const selector = round % 2 ? some(PIECES, 12) : mutated(mutated(pick(VALID)));
    try {
      outcomes.add(parsePlaywright(selector) ? 'read' : 'left');
    } catch (error) {
      assert.ok(error instanceof UnsupportedSelector, `${JSON.stringify(selector)}: ${error.stack}`);
      assert.match(error.message, /Use |Give |leave that part out/);
      outcomes.add('refused');
    }
  }
  assert.equal(outcomes.size, 3);
});

test('a quoted text stays that text, whatever syntax it holds', () => {
  const forms = ['a:has-text(%)', 'a:text-is(%)', 'a >> text=%', 'role=link[name=%]', 'getByText(%)', 'locator("a", { hasText: % })'];
  for (let round = 0; round < 5000; round++) {
    const text = some(PIECES.filter((piece) => !['\n', '\ud83d'].includes(piece)), 6);
    const selector = pick(forms).replace('%', () => JSON.stringify(text));
    assert.deepEqual(valuesOf(parsePlaywright(selector), 'text', 'ownText'), [text], selector);
  }
});

test('plain CSS is left to the browser, whatever its strings hold', () => {
  for (let round = 0; round < 5000; round++) {
    const attribute = `[title=${JSON.stringify(some(PIECES, 5))}]`;
    const compound = () => pick(['a', '*', '#text', '.visible']) + some([attribute, ':first-child', ':not(.first)', ':has(> b)', '.role'], 2);
    const selector = compound() + pick([' ', ' > ', '+', ', ']) + compound();
    assert.equal(parsePlaywright(selector), null, selector);
  }
});

test('deep nesting is refused, and does not overflow the stack', () => {
  for (const opening of ['a:has(', '//a[', '(', 'locator(']) {
    assert.throws(() => parsePlaywright(`${opening.repeat(5000)}//a:visible`), UnsupportedSelector);
  }
});

test('a selector that repeats a piece up to any length is read or refused', () => {
  for (let round = 0; round < 300; round++) {
    const selector = pick(PIECES) + some(PIECES, 3).repeat(pick([60, 300, 100_000]));
    try {
      parsePlaywright(selector);
    } catch (error) {
      assert.ok(error instanceof UnsupportedSelector, `${JSON.stringify(selector.slice(0, 80))}: ${error.stack}`);
    }
  }
});
