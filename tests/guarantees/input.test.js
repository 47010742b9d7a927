// Input is judged as it is when it takes effect, and what is refused has no effect at all.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DRAG_PAGES } from './drag-pages.js';
import { assertRefused, assertTold, observedServer, reportingSite } from './helpers.js';

const server = await observedServer(null, { policy: 'version = 1\n[[elements]]\nname = "^Forbidden"\nzone = "black"' });

async function open(t, page) {
  const [tw, web] = [server.begin(t), await reportingSite(t, { '/': page })];
  await tw.open(web.url);
  return { tw, web };
}

const RENAME = `zone.textContent = 'Trash'`;
const COVER = `document.body.insertAdjacentHTML('beforeend', '<div class=takes style="left: 400px; background: white">Delete forever</div>')`;
const CHANGES = {
  'turns red when the drag starts': { start: RENAME },
  'turns red when the drag reaches it': { enter: RENAME },
  'gets a red overlay when the drag starts': { start: COVER },
  'gets a red overlay when the drag reaches it': { enter: COVER },
};
const DRAG = { css: '#card', to: 'css=#zone' };

for (const [kind, page] of Object.entries(DRAG_PAGES)) {
  test(`${kind}: a zone that stays harmless takes the drop without force`, async (t) => {
    const { tw, web } = await open(t, page({ start: `zone.textContent = 'Put it here'` }));
    await tw.act('drag', DRAG);
    await assertTold(tw, web, ['dropped']);
  });

  for (const [change, scripts] of Object.entries(CHANGES)) {
    test(`${kind}: a zone that ${change} takes the drop only with force`, async (t) => {
      const { tw, web } = await open(t, page(scripts));
      const result = await tw.attempt('drag', DRAG);
      await assertTold(tw, web, []);
      assert.equal(assertRefused(result).zone, 'red');
      await tw.act('click', { text: 'Next' });
      await assertTold(tw, web, ['clicked']);

      await tw.open(web.url);
      await tw.act('drag', { ...DRAG, force: true });
      await assertTold(tw, web, ['clicked', 'dropped']);
    });
  }
}

const LIST = `<select multiple size=6 aria-label=Actions oninput="tell('input')" onchange="tell([...this.selectedOptions].map((option) => option.text))">
  <option>Apples<option>Pears<option>Delete all<option>Forbidden fruit<option selected>Plums</select>`;

for (const [what, values, force] of [
  ['a red third option', ['Apples', 'Pears', 'Delete all'], false],
  ['a red second option', ['Apples', 'Delete all', 'Pears'], false],
  ['a black third option', ['Apples', 'Pears', 'Forbidden fruit'], false],
  ['a black option after a forced red one', ['Delete all', 'Forbidden fruit'], true],
]) {
  test(`a multi-select that is refused at ${what} has done nothing, and says so`, async (t) => {
    const { tw, web } = await open(t, LIST);
    const refusal = assertRefused(await tw.attempt('select', { label: 'Actions', values, force }));
    await assertTold(tw, web, []);
    assert.match(tw.said().split('Page:').at(-1), /"Plums" \[selected\]/);
    assert.equal(refusal.result, null);
    assert.deepEqual(tw.records().filter(({ event, capability }) => event === 'allowed' && /input/.test(capability)), []);
  });
}

test('a multi-select takes harmless options freely, and a red one with force', async (t) => {
  const { tw, web } = await open(t, LIST);
  await tw.act('select', { label: 'Actions', values: ['Apples', 'Pears'] });
  await tw.act('select', { label: 'Actions', values: ['Apples', 'Pears', 'Delete all'], force: true });
  await assertTold(tw, web, ['input', ['Apples', 'Pears'], 'input', ['Apples', 'Pears', 'Delete all']]);
});
