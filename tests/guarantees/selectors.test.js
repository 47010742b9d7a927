// No selector tells anything of a secret: a right guess and a wrong one get the same result.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { site } from '../lib/index.js';
import { observedServer } from './helpers.js';

const PASSWORD = 'Zqxj-kwlmRt27';
// Right and wrong differ in a character that the page lacks, so its names are equally near to both.
const GUESSES = { part: ['Zqxj', 'Zqxf'], whole: [PASSWORD, 'Zqxj-kwlmRt28'] };

const web = await site(null, {
  '/': `<form onsubmit="return false"><input id=word type=password aria-label=Password><input type=submit value="Log in"></form>
    <button id=decoy>Decoy</button>
    <section><button class=mirror>One</button><input class=mirror><input type=hidden class=mirror><p></p></section>
    <div id=host></div><svg width=9 height=9><a><rect width=9 height=9 /></a></svg><div id=many></div>
    <script>
      host.attachShadow({ mode: 'open' }).innerHTML = '<p><button>Two</button></p>';
      const mirrors = [...document.querySelectorAll('.mirror'), host.shadowRoot.querySelector('button')];
      word.oninput = () => {
        word.setAttribute('value', word.value);
        for (const element of mirrors) {
          for (const name of ['id', 'class', 'lang', 'data-copy', 'data-testid', 'aria-label', 'placeholder']) element.setAttribute(name, word.value);
        }
        mirrors[2].value = word.value;
        document.querySelector('section p').textContent = 'You typed ' + word.value;
        document.querySelector('svg a').setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', word.value);
        if (location.search) many.innerHTML = ('<i>Row ' + word.value + '</i> ').repeat(5100);
      };
    </script>`,
  '/prefilled': `<input id=word type=password aria-label=Password value="${PASSWORD}"><button onclick="word.type = 'text'">Show</button>
    <input type=password aria-label=Other value="Log in"><input type=submit value="Log in">`,
});
const server = await observedServer(null, { env: { PASSWORD }, policy: `version = 1\n[secrets.PASSWORD]\norigins = ["${web.url}"]` });
const unaware = await observedServer(null);

// `@` stands for a guess at the start of the password, and `%` for a guess at all of it.
const CSS = [
  'input[value^="@"]', '[value*=@]', '[value="%"]', '[value$="%" i]', '[data-copy|=@]', '[class~="%"]', '[aria-label^=@]',
  '#%', '.%', ':lang(@)', '[*|href^=@]', '[VALUE^=@]', '[v\\61lue^=@]', '[ value/**/^= "@" ]', '[value^="@',
  'form:has([value^=@])', 'input:not([value^=@])', ':is(a, :where([data-copy^=@]))', ':nth-child(1 of [value^=@])',
  '[value^=@] + input', '#host p > [data-copy^=@]',
  'p:has-text("typed @")', 'p:text-is("You typed %")', 'section:has(:text("@")) button', 'section:not(:has-text("@"))',
  '[value^=@]:visible', 'section >> text=/typed @/', 'role=button[name="%"]', 'id=%', 'data-testid=%', 'getByLabel("@")',
  'getByPlaceholder("@")', '//input[starts-with(@value, "@")]', '//*[@data-copy="%"]/..', '//p[contains(., "@")]', '//section[p="You typed %"]',
];
const TARGETS = [
  { css: '[value^=@]' }, { text: 'typed @' }, { text: 'You typed %', exact: true }, { label: '@' }, { placeholder: '@' },
  { testId: '%' }, { role: 'button', name: '@' }, { css: 'input', within: 'css=form:has([value^=@])' }, { css: '[data-copy^=@]', nth: 1 },
];
// Tools with no `timeout` would wait long for nothing, so these also match a decoy.
const OR_DECOY = '[value^=@], #decoy';

const CALLS = {
  'CSS in browser_snapshot': CSS.map((css) => ['browser_snapshot', { css }]),
  'find in browser_snapshot': ['@', 'typed @', '%'].map((find) => ['browser_snapshot', { find }]),
  extract: ['text', 'forms'].map((what) => ['extract', { what, css: 'form:has([value^=@])' }]),
  browser_wait: TARGETS.flatMap((target) => ['visible', 'hidden'].map((state) => ['browser_wait', { ...target, state, timeout: 1 }])),
  browser_interact: TARGETS.map((target) => ['browser_interact', { action: 'hover', ...target, timeout: 1, snapshot: 'none' }]),
  'click, drag and browser_screenshot': [
    ['click', { selector: `css=${OR_DECOY}` }],
    ['drag', { source: `css=${OR_DECOY}`, target: 'css=form' }],
    ['drag', { source: 'css=form', target: `css=${OR_DECOY}` }],
    ['browser_screenshot', { css: OR_DECOY }],
  ],
};

/** The calls whose result depends on whether the guess is right, each with both results. */
async function telling(tw, calls) {
  const found = [];
  for (const [tool, template] of calls) {
    const written = JSON.stringify(template);
    const guesses = written.includes('%') ? GUESSES.whole : GUESSES.part;
    const outcome = async (guess) => {
      const { isError, text } = await tw.call(tool, JSON.parse(written.replace(/@(?![a-z])|%/g, guess)));
      // A result may repeat the guess, masked if that is the whole secret.
      const plain = text.replaceAll(guess, 'GUESS').replace(/\[(secret:\w+|password)\]/g, 'GUESS');
      return `${isError} ${plain.replace(/[\d.]+ ?m?s\b/g, 'TIME')}`;
    };
    // The first of two equal actions may change the page, as by moving the focus.
    if (/click|drag/.test(tool)) await outcome(guesses[1]);
    const [right, wrong] = [await outcome(guesses[0]), await outcome(guesses[1])];
    if (right !== wrong) found.push(`${tool} ${written}\n  right: ${JSON.stringify(right)}\n  wrong: ${JSON.stringify(wrong)}`);
  }
  return found;
}

async function assertTellNothing(tw, calls) {
  const found = await telling(tw, calls);
  assert.ok(found.length === 0, found.join('\n'));
}

for (const [what, host, value] of [['a secret of the policy', server, '{{secret:PASSWORD}}'], ['a typed password', unaware, PASSWORD]]) {
  describe(what, () => {
    const begin = async (t, query = '') => {
      const tw = host.begin(t);
      await tw.open(`${web.url}/${query}`);
      await tw.act('fill', { css: '#word', value, snapshot: 'none' });
      return tw;
    };

    for (const [name, calls] of Object.entries(CALLS)) {
      test(`is not told by ${name}`, async (t) => assertTellNothing(await begin(t), calls));
    }

    test('is not told by the number of matches, when that is over the limit', async (t) => {
      const calls = [['browser_interact', { action: 'hover', text: 'Row @', timeout: 1 }]];
      await assertTellNothing(await begin(t, '?many'), calls);
    });

    test('leaves other selectors as they were', async (t) => {
      const tw = await begin(t);
      for (const css of ['input[value="Log in"]', '#word[value]', '[type=password]', 'section [data-copy]', '#decoy', '#host p > button']) {
        await tw.ok('browser_wait', { css, nth: 0, timeout: 5000 });
      }
      await tw.ok('browser_wait', { text: 'You typed', timeout: 5000 });
      assert.doesNotMatch((await tw.fails('browser_snapshot', { css: '[value^=a]:nonsense' })).text, /kwlm|:not\(|\[secret|\[password/);
    });
  });
}

test('the same guesses do tell of a text that is no secret', async (t) => {
  const tw = (await observedServer(t)).begin(t);
  web.routes['/public'] = web.routes['/'].replace('type=password aria-label=Password', 'aria-label=Word');
  await tw.open(`${web.url}/public`);
  await tw.act('fill', { css: '#word', value: PASSWORD });
  const calls = [...CALLS['CSS in browser_snapshot'], ...TARGETS.map((target) => ['browser_wait', { ...target, timeout: 1 }])];
  for (const call of calls) assert.equal((await telling(tw, [call])).length, 1, JSON.stringify(call));
});

test('a password that the page filled in itself is not told, even once it is revealed', async (t) => {
  const tw = (await observedServer(t)).begin(t);
  await tw.open(`${web.url}/prefilled`);
  const calls = ['[value^=@]', 'body:has([value="%"])'].map((css) => ['browser_snapshot', { css }]);
  await assertTellNothing(tw, calls);
  await tw.act('click', { text: 'Show' });
  await assertTellNothing(tw, calls);
  const { text } = await tw.ok('browser_snapshot', { css: '[value="Log in"]' });
  assert.ok(text.includes('button "Log in"') && !text.includes('Other'), text);
});

test('the start of a long password does not show where a text is cut', async (t) => {
  const tw = unaware.begin(t);
  await tw.open(web.url);
  await tw.act('fill', { css: '#word', value: 'Zqxj-7'.repeat(40) });
  await tw.act('hover', { css: 'section p' });
  assert.doesNotMatch(tw.said(), /Zqxj/);
});
