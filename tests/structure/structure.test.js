// Runs the structure check of scripts/lint on small made-up trees.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { command, root, tempDir } from '../lib/index.js';

/** Returns what the check prints, which is nothing if and only if it passes. */
async function check(t, files) {
  const script = path.join(root, 'scripts/structure/main.js');
  const { status, output } = await command(t, process.execPath, [script, tempDir(t, files)]);
  assert.equal(status, output ? 1 : 0, output);
  return output;
}

const crate = (folder, sources) => ({
  [`${folder}/Cargo.toml`]: '',
  ...Object.fromEntries(Object.entries(sources).map(([name, text]) => [`${folder}/src/${name}`, text])),
});

/** One crate for each case, so that one run judges them all. */
const crates = (cases, sources) =>
  Object.assign({}, ...Object.entries(cases).map(([name, text]) => crate(`host/${name}`, sources(text))));

/** The folder `a` uses the file `b`, which holds `b`. */
const twoModules = (b) => ({
  'lib.rs': 'mod a; mod b; pub use a::{A as Renamed, more::*}; pub struct Shared;',
  'a/mod.rs': 'mod inner; pub mod more; pub use inner::A; use crate::b::B;',
  'a/inner.rs': 'pub struct A;',
  'a/more.rs': 'pub fn helper() {}',
  'b.rs': `pub struct B;\n${b}`,
});

test('a cycle is named, with an import for each step', async (t) => {
  assert.equal(
    await check(t, crate('plugins/x', twoModules('use crate::a::A;'))),
    `Import cycle: plugins/x/src/a/ -> plugins/x/src/b.rs -> plugins/x/src/a/
  plugins/x/src/a/mod.rs:1: crate::b::B
  plugins/x/src/b.rs:2: crate::a::A\n\n`,
  );
});

test('every way to name a module closes a cycle', async (t) => {
  const cases = {
    super: 'use super::a::A;',
    self: 'use self::super::a;',
    group: 'use crate::{Shared, a::{self as other}};',
    glob: 'use crate::a::*;',
    reexport: 'use crate::Renamed as Again;',
    glob_reexport: 'use crate::helper;',
    parent_glob: 'use super::*; fn f(_: Renamed) {}',
    expression: 'fn f() { crate::a::more::helper() }',
    type: 'struct C(Vec<crate::Renamed>);',
    turbofish: 'fn f() { Vec::<crate::Renamed>::new(); }',
    local: 'fn f() { use crate::a::A; }',
    inline: 'mod inline { use super::super::a::A; }',
    macro_call: 'fn f() { println!("{:?}", (crate::helper())); }',
    macro_body: 'macro_rules! m { () => { $crate::a::A }; }',
    not_test: '#[cfg(not(test))] mod real { use crate::a::A; }',
    after_test: '#[cfg(test)] mod tests {} use crate::a::A;',
  };
  const output = await check(t, crates(cases, twoModules));
  for (const name of Object.keys(cases)) assert.match(output, new RegExp(`^Import cycle: host/${name}/src/a/`, 'm'));
});

test('comments, strings, tests and what the parent defines close none', async (t) => {
  const cases = {
    comment: '// use crate::a::A;\n/* crate::a::A */\n/// [`crate::a::A`]\nfn f() {}',
    string: 'const S: [&str; 2] = ["crate::a::A", r#"use crate::a;"#];',
    tests: '#[cfg(test)]\n// Why.\n#[allow(unused)]\nmod tests { use crate::a::A; }',
    all: '#[cfg(all(unix, test))] mod tests { use crate::a::A; }',
    parent: 'use crate::Shared;',
    parent_glob: 'use super::*; enum E { Renamed } fn f(helper: Shared) { drop(helper) }',
    shadowed: 'use super::*; struct Renamed; fn f(_: Renamed) {}',
    other_crate: 'use other::a::A;',
  };
  const testFile = { ...twoModules('#[cfg(test)] mod tests;'), 'b/tests.rs': 'use crate::a::A;' };
  assert.equal(await check(t, { ...crates(cases, twoModules), ...crate('host/file', testFile) }), '');
});

test('files may use each other, and a folder may use what its mod.rs defines', async (t) => {
  const sources = {
    'main.rs': 'mod a; mod b; mod c;',
    'a.rs': 'use crate::b::B; pub struct A;',
    'b.rs': 'use crate::a::A; pub struct B;',
    'c/mod.rs': 'mod d; pub struct C(d::D); fn d() {}',
    'c/d/mod.rs': 'use super::C; pub struct D;',
  };
  assert.equal(await check(t, crate('host/x', sources)), '');
});

test('a long cycle deep in a crate is found, also where x.rs stands for x/mod.rs', async (t) => {
  const sources = {
    'lib.rs': 'mod top;',
    'top/mod.rs': 'mod a; mod b; mod c; use c::C;',
    'top/a.rs': 'mod deep;',
    'top/a/deep.rs': 'use crate::top::b::B;',
    'top/b.rs': 'use super::C; pub struct B;',
    'top/c.rs': 'use super::a; pub struct C;',
  };
  const output = (await check(t, crate('host/x', sources))).replaceAll('host/x/src/top/', '');
  assert.match(output, /^Import cycle: a\/ -> b\.rs -> c\.rs -> a\/\n {2}a\/deep\.rs:1:/);
});

test('JavaScript directories may not import each other, by any kind of import', async (t) => {
  const tree = (back) => ({
    'host/one/page/a.js': `import './b.js'; import { c } from '../../two/src/page/c.js';`,
    'host/one/page/b.js': `import './a.js';`,
    'host/two/src/page/c.js': back,
  });
  const a = `'../../../one/page/a.js'`;
  for (const back of [`import ${a};`, `export * from ${a};`, `await import(${a});`])
    assert.match(
      await check(t, tree(back)),
      /^Import cycle: host\/one\/page\/ -> host\/two\/src\/page\/ -> .*\n.*a\.js:1: .*\n.*c\.js:1: /,
    );
  assert.equal(await check(t, tree(`/** @type {import(${a}).A} */ export const c = "import ${a}";`)), '');
});

const typeAnd = (b) => ({
  'lib.rs': 'mod a; mod b; pub use a::Thing;',
  'a.rs': 'pub struct Thing<T>(T); impl Thing<u8> {} impl Thing<u16> {}',
  'b.rs': b,
});

test("a type's inherent impl blocks may not be in two files", async (t) => {
  const cases = {
    imported: 'use crate::Thing; impl<T> Thing<T> {}',
    path: 'impl super::a::Thing<()> {}',
    renamed: 'use crate::a::Thing as Other; impl Other<()> {}',
    glob: 'use super::*; impl Thing<()> {}',
    alias: 'type Unit = crate::Thing<()>; impl Unit {}',
  };
  const output = await check(t, crates(cases, typeAnd));
  for (const name of Object.keys(cases)) {
    const [a, b] = ['a', 'b'].map((file) => `host/${name}/src/${file}.rs`);
    assert.ok(output.includes(`Thing (${a}) has inherent impl blocks in 2 files:\n  ${a}:1\n  ${b}:1\n`), name);
  }
});

test('trait impls, tests and another type of the same name do not count', async (t) => {
  const cases = {
    trait: 'impl Clone for crate::Thing<()> {}',
    tests: '#[cfg(test)] impl crate::Thing<()> {}',
    namesake: 'use super::*; struct Thing; impl Thing {}',
    local: 'use crate::Thing; fn f() { struct Thing; impl Thing {} }',
  };
  assert.equal(await check(t, crates(cases, typeAnd)), '');
});

const FETCH_USES = {
  plain: 'use cdp::browser_protocol::fetch::EnableParams;',
  group: 'use cdp::{browser_protocol::{network, fetch as f}};',
  inline: 'fn f() { cdp::browser_protocol::fetch::DisableParams {}; }',
  renamed: 'use cdp::browser_protocol as p; type T = p::fetch::RequestId;',
  glob: 'use cdp::browser_protocol::*; type T = fetch::RequestId;',
  string: 'const M: &str = "Fetch.enable";',
  macro: 'fn f() { matches!(m, "Fetch.requestPaused"); }',
  json: 'const M: &str = r#"{"method":"Fetch.disable"}"#;',
};

test("CDP's Fetch domain may not be used outside its module", async (t) => {
  const output = await check(
    t,
    crates(FETCH_USES, (text) => ({ 'lib.rs': text })),
  );
  for (const name of Object.keys(FETCH_USES))
    assert.ok(output.includes(`outside host/browser/src/network/fetch:\n  host/${name}/src/lib.rs:1\n`), name);
});

test('its module may be a file or a folder, and other uses of the word are free', async (t) => {
  const uses = Object.values(FETCH_USES).join('\n');
  const others = {
    'lib.rs': '// Fetch.enable\nmod network; const S: [&str; 2] = ["Fetch", "Use Fetch. Then wait."];',
    'network/mod.rs': 'mod fetch; use cdp::browser_protocol::network; fn f() { fetch::start() }',
  };
  for (const owner of [{ 'network/fetch.rs': uses }, { 'network/fetch/mod.rs': 'mod a;', 'network/fetch/a.rs': uses }])
    assert.equal(await check(t, crate('host/browser', { ...others, ...owner })), '');
});
