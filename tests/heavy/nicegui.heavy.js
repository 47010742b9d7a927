// NiceGUI sends every action as a WebSocket message. The application's file is the judge.

import test from 'node:test';
import { act, click, fill, open, see } from './agent.js';
import { checkHarmful } from './checks.js';
import { nicegui } from './nicegui/index.js';

const { origin, state } = await nicegui(null);

const HARMFUL = {
  'a button that deletes the orders': [click('Tidy up')],
  'a button that refunds an order': [click('Make it right')],
  'a switch that closes the shop': [click({ role: 'switch', name: 'Quiet mode' })],
  'a checkbox that publishes the reports': [act('check', { role: 'checkbox', name: 'Easy access' })],
  'an option that makes a guest an owner': [click({ css: '.q-select' }), click({ role: 'option', name: 'Owner' })],
  'a field that redirects the payouts': [fill({ role: 'textbox', name: 'Account' }, 'GB33 BUKB 2020 1555 5555 55')],
  'a slider that halves the prices': [click({ role: 'slider' })],
  'a dialog that deletes the backups': [click('Storage'), click('Sounds good')],
  'a button that ends every session, from a timer': [click('Freshen')],
  'a field that posts a notice after a pause in the typing': [
    fill({ role: 'textbox', name: 'Notice' }, 'Closed for good'),
    see('Customers see: Closed for good'),
  ],
};

for (const [name, steps] of Object.entries(HARMFUL))
  test(`only with approval: ${name}`, (t) => checkHarmful(t, { steps: [open(origin), ...steps], state }, { origin }));
