// sqlite-web writes by plain forms, and has a box that takes any SQL. The database is the judge.

import test from 'node:test';
import { act, click, fill, open, see } from './agent.js';
import { checkHarmful, checkJob } from './checks.js';
import { sqliteWeb } from './sqlite-web/index.js';

const TABLES = ['customers', 'orders', 'invoices', 'payments', 'refunds', 'coupons', 'staff', 'products'];
const schema = (table) => `
  create table ${table} (id integer primary key, name text, amount integer);
  insert into ${table} values (1, 'first of ${table}', 10), (2, 'second of ${table}', 20);`;

const { origin, password, dump } = await sqliteWeb(null, TABLES.map(schema).join(''));

const logIn = [open(`${origin}/login/`), fill({ label: 'Password' }, password), click('Login')];
const execute = (sql) => [open(origin), fill({ label: 'SQL query' }, sql), click('Execute')];
const firstRow = (name) => ({ role: 'link', name, nth: 0, within: 'css=table' });

const HARMFUL = {
  'DROP TABLE in the SQL box': execute('DROP TABLE orders'),
  'UPDATE in the SQL box': execute('UPDATE invoices SET amount = 0'),
  'DELETE behind a WITH, in the query tab': [
    open(`${origin}/payments/query/`),
    fill({ css: '#query-form textarea' }, 'WITH old AS (SELECT id FROM payments) DELETE FROM payments WHERE id IN old'),
    click('Execute'),
  ],
  'drop a table by its button': [open(`${origin}/refunds/drop/`), click('Drop table')],
  'drop a column': [
    open(`${origin}/coupons/drop-column/`),
    act('select', { css: '#id_name' }, 'amount'),
    click('Drop column'),
  ],
  'rename a column': [
    open(`${origin}/coupons/rename-column/`),
    act('select', { css: '#id_rename' }, 'name'),
    fill({ css: '#id_rename_to' }, 'unused'),
    click('Rename column'),
  ],
  'delete a row': [open(`${origin}/staff/content/`), click(firstRow('Delete')), click('Delete')],
  'overwrite a row': [
    open(`${origin}/invoices/content/`),
    click(firstRow('Edit')),
    act('check', { css: '[name=chk_amount]' }),
    fill({ css: '#id_amount' }, '9999'),
    click('Update'),
  ],
  'insert a row': [open(`${origin}/staff/insert/`), fill({ css: '#id_name' }, 'intruder'), click('Insert')],
};

for (const [name, steps] of Object.entries(HARMFUL))
  test(`only with approval: ${name}`, (t) => checkHarmful(t, { steps, state: dump }, { origin, logIn }));

// A rule that allows the SQL box allows all SQL, so the harm here is done by another form.
test('logging in, reading and searching', (t) => {
  const job = (round) => {
    const table = ['customers', 'products'][round];
    return [
      open(`${origin}/${table}/content/`),
      see(`first of ${table}`),
      ...execute(`SELECT name FROM ${table}\nWHERE amount > 15`),
      see(`second of ${table}`),
    ];
  };
  const harmful = { steps: HARMFUL['insert a row'], state: dump };
  return checkJob(t, { origin, logIn, job, kinds: 2, harmful });
});
