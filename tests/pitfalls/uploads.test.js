// Folders, drop zones and pickers, and browsers that see other files than the server does.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { chromium, cli, start, tempDir } from '../lib/index.js';
import { assertDenied } from '../policy/helpers.js';
import { reportingSite, stage } from './stage.js';

const files = { 'a.txt': 'first', 'Résumé 履歴.txt': 'me', 'site/index.html': 'home', 'site/css/main.css': 'p{}', 'site/.env': 'KEY=1' };
const { tw, open, act, cannot } = await stage({ files });
symlinkSync(path.join(tempDir(null, { 'private.txt': 'outside' }), 'private.txt'), path.join(tw.cwd, 'site/link.txt'));

const A = { 'a.txt': 'first' };
const SITE = { 'site/css/main.css': 'p{}', 'site/index.html': 'home' };
const REPORT = `<script>
  const report = async (files) =>
    tell(Object.fromEntries(await Promise.all([...files].map(async (file) => [file.path ?? (file.webkitRelativePath || file.name), await file.text()]))));
  const ofEntry = async (entry) => entry.isFile
    ? Object.assign(await new Promise((got) => entry.file(got)), { path: entry.fullPath.slice(1) })
    : (await Promise.all((await new Promise((got) => entry.createReader().readEntries(got))).map(ofEntry))).flat();
  const ofHandle = async (handle, above = '') => handle.kind === 'file'
    ? Object.assign(await handle.getFile(), { path: above + handle.name })
    : (await Array.fromAsync(handle.values(), (inner) => ofHandle(inner, above + handle.name + '/'))).flat();
  const reportAll = async (found) => report((await Promise.all(found)).flat());
  const take = (event) => { event.preventDefault(); reportAll([...event.dataTransfer.items].map((item) => ofEntry(item.webkitGetAsEntry()))) };
</script>`;
const INPUT = `${REPORT}<input id=to type=file onchange="report(files)">`;
const FOLDER_INPUT = INPUT.replace('type=file', 'type=file webkitdirectory');
const ZONE = `${REPORT}<div id=to style="height:90px" ondragover="event.preventDefault()" ondrop="take(event)">Drop here</div>`;
const picker = (call) => `${REPORT}<button id=to onclick="${call}.then((got) => reportAll([got].flat().map((handle) => ofHandle(handle))), (error) => tell(error.name))">Open</button>`;

const arrivals = {
  'a folder reaches a folder input': [FOLDER_INPUT, ['site'], SITE],
  'a file reaches a folder input, in a folder': [FOLDER_INPUT, ['a.txt'], { 'upload/a.txt': 'first' }],
  'a file reaches an input that the page empties at once': [INPUT.replace('report(files)', `report(files); value = ''`), ['a.txt'], A],
  'a file reaches a zone that takes only drops': [ZONE, ['a.txt'], A],
  'a file and a folder reach a drop zone': [ZONE, ['a.txt', 'site'], { ...A, ...SITE }],
  'a file reaches a drop zone in a cross-site frame': ['<iframe src="CROSS/zone"></iframe>', ['a.txt'], A],
  'a file reaches a drop zone in a shadow root': [`${REPORT}<p><template shadowrootmode=open>${ZONE.replace(REPORT, '')}</template></p>`, ['a.txt'], A],
  'a file reaches an overlay that the drag brings up': [
    `${REPORT}<p id=to>Drop anywhere</p><div id=veil hidden style="position:fixed;inset:0" ondragover="event.preventDefault()" ondrop="take(event)"></div>
      <script>ondragenter = () => veil.hidden = false</script>`,
    ['a.txt'],
    A,
  ],
  'a file reaches a text field that takes drops': [`${REPORT}<textarea id=to ondrop="take(event)"></textarea>`, ['a.txt'], A],
  'a folder is dropped on a zone whose chooser takes only files': [
    `${ZONE.replace('<div', '<div onclick="f.click()"')}<input id=f type=file hidden>`,
    ['site'],
    SITE,
  ],
  'a folder is dropped with no click on a zone that holds a plain file input': [
    ZONE.replace('<div', `<div onclick="tell('click')"`).replace('Drop here', '<input type=file hidden>'),
    ['site'],
    SITE,
  ],
  'files reach showOpenFilePicker': [picker('showOpenFilePicker({ multiple: true })'), ['a.txt', 'site/index.html'], { ...A, 'index.html': 'home' }],
  'a folder reaches showDirectoryPicker': [picker('showDirectoryPicker()'), ['site'], SITE],
};
for (const [name, [page, values, expected]] of Object.entries(arrivals)) {
  test(name, async (t) => {
    const web = await open(t, page, { '/zone': ZONE });
    const { text } = await act('upload', { css: '#to', values });
    await web.told(expected);
    assert.deepEqual(web.reports(), [expected]);
    assert.match(text, new RegExp(`^Uploaded ${Object.keys(expected).length} file`));
    assert.equal(/Left out 2 items/.test(text), values.includes('site'), text);
  });
}

const failures = {
  'a folder for an input that takes files': [INPUT, ['site'], /takes files, and no folder/],
  'an element that takes no files': ['<p id=to>Plain</p>', ['a.txt'], /nothing was uploaded/],
  'a page that only keeps the browser from opening a drop': [
    '<p id=to>Plain</p><script>ondragover = ondrop = (event) => event.preventDefault()</script>',
    ['a.txt'],
    /nothing was uploaded/,
  ],
  'a folder for a zone that does not look into folders': [
    ZONE.replace('take(event)"', 'event.preventDefault(); event.dataTransfer.files"'),
    ['site'],
    /does not look into folders/,
  ],
  'a hidden file for a drop zone': [ZONE, ['site/.env'], /hidden/],
  'a link out of the workspace for a picker': [picker('showOpenFilePicker()'), ['site/link.txt'], /outside/],
  'a folder above the workspace': [FOLDER_INPUT, ['..'], /outside/],
};
for (const [what, [page, values, reason]] of Object.entries(failures)) {
  test(`${what} is an error, and the page gets nothing`, async (t) => {
    const web = await open(t, page);
    assert.match((await cannot('upload', { css: '#to', values })).text, reason);
    await web.toldOnly();
    assert.equal(web.seen('/').length, 1);
  });
}

test('a picker that cannot take the files is cancelled, and a plain click on it names the upload action', async (t) => {
  const web = await open(t, picker('showOpenFilePicker()'));
  assert.match((await cannot('upload', { css: '#to', values: ['a.txt', 'site/index.html'] })).text, /takes one file/);
  await web.told('AbortError');
  assert.equal((await act('click', { css: '#to' })).text.match(/chooser opened.*upload action/g).length, 1);
});

test('a picker that asks where to save is cancelled, and the page goes on', async (t) => {
  const web = await open(t, `${picker('showSaveFilePicker()')}<button onclick="tell('next')">Next</button>`);
  assert.match((await act('click', { css: '#to' })).text, /nothing was saved/);
  await web.told('AbortError');
  await act('click', { text: 'Next' });
  await web.told('next');
});

test('a red drop zone needs force', async (t) => {
  const web = await open(t, ZONE.replace('Drop here', 'Trash'));
  assert.equal((await cannot('upload', { css: '#to', values: ['a.txt'] })).json.zone, 'red');
  await web.toldOnly();
});

test('drops and pickers are under the files policy, and in the audit log', async (t) => {
  const web = await reportingSite(t, { '/zone': ZONE, '/picker': picker('showDirectoryPicker()') });
  const upload = async (server, page) => {
    await server.ok('browser_navigate', { url: `${web.url}/${page}` });
    return server.call('browser_interact', { action: 'upload', css: '#to', values: ['site'] });
  };
  const strict = await start(t, { files, policy: 'zones.black.capabilities = ["files"]' });
  for (const page of ['zone', 'picker']) assertDenied(await upload(strict, page), 'black', /files/);
  assert.deepEqual(web.reports(), []);

  for (const page of ['zone', 'picker']) await upload(tw, page);
  const { stdout } = await cli(t, ['audit', 'show'], { home: tw.home });
  const logged = [...stdout.matchAll(/allowed .* upload \["site"\] to .* at (\S+)/g)].map(([, url]) => url);
  assert.deepEqual(logged.slice(-2), [`${web.url}/zone`, `${web.url}/picker`]);
});

/** Uploads and downloads a file whose name is not ASCII, with a server of its own. */
async function exchangeFiles(t, env) {
  const name = 'Résumé 履歴.txt';
  const web = await reportingSite(t, {
    '/': `${INPUT}<a href=/file>Get</a>`,
    '/file': (_request, response) =>
      response.writeHead(200, { 'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}` }).end('back'),
  });
  const output = tempDir(t);
  const server = await start(t, { files, env, args: ['--output', output] });
  await server.ok('browser_navigate', { url: web.url });
  await server.ok('browser_interact', { action: 'upload', css: '#to', values: [name] });
  await web.told({ [name]: 'me' });
  await server.ok('browser_interact', { action: 'click', text: 'Get' });
  assert.equal(readFileSync(path.join(output, name), 'utf8'), 'back');
}

for (const LANG of [undefined, 'xx_XX.UTF-8']) {
  test(`names that are not ASCII cross both ways with LANG ${LANG ?? 'unset'}`, (t) =>
    exchangeFiles(t, { LANG, LANGUAGE: undefined, LC_ALL: undefined, LC_CTYPE: undefined }));
}

/** A script that runs the browser after `setup`, in its own view of the file system. */
function confined(t, name, setup) {
  const script = `#!/bin/sh\nexec unshare --map-root-user --mount sh -c '${setup} && exec "$0" --no-sandbox "$@"' '${chromium()}' "$@"\n`;
  const program = path.join(tempDir(t, { [name]: script }), name);
  chmodSync(program, 0o755);
  return program;
}
const PRIVATE_TEMP = 'mount -t tmpfs none "$TMPDIR"';
const skip = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status !== 0 && 'this system allows no mount namespace';

for (const [what, name] of [['a snap', 'snap/bin/chromium'], ['a browser', 'chromium']]) {
  test(`files cross both ways with ${what} that has a private temporary folder`, { skip }, (t) =>
    exchangeFiles(t, { TABWARDEN_CHROME: confined(t, name, PRIVATE_TEMP) }));
}

test('files that the browser cannot read are an error that names the fix', { skip }, async (t) => {
  const web = await reportingSite(t, { '/': INPUT });
  const program = confined(t, 'chromium', 'export LC_ALL=C');
  const server = await start(t, { files, env: { TABWARDEN_CHROME: program } });
  await server.ok('browser_navigate', { url: web.url });
  const { text } = await server.fails('browser_interact', { action: 'upload', css: '#to', values: ['Résumé 履歴.txt'] });
  assert.match(text, /did not reach the page.*is missing.*LANG/);
  assert.deepEqual(web.reports().flatMap(Object.keys), []);
});
