// Real editors, each bundled as an application would, so that none has a global.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { tools } from '../../lib/paths.js';

const folder = path.join(tools, 'apps/editors');

// These two options make Monaco rework what is pasted.
const monaco = (name) => `import * as monaco from '${name}';
  window.MonacoEnvironment = { getWorker: () => new Worker(URL.createObjectURL(new Blob(['']))) };
  const editor = monaco.editor.create(box, { value: START, language: 'ruby', autoIndent: 'full', autoIndentOnPaste: true, readOnly: LOCKED });
  const read = () => editor.getValue();`;

/** Each makes an editor in `box` that holds `START`, and defines `read`. */
export const EDITORS = {
  'Monaco with an EditContext': monaco('monaco-editor'),
  'Monaco with a textarea': monaco('monaco-textarea'),
  Ace: `import ace from 'ace-builds/src-noconflict/ace.js';
    import 'ace-builds/src-noconflict/mode-javascript.js';
    const editor = ace.edit(box, { value: START, mode: 'ace/mode/javascript', useWorker: false, readOnly: LOCKED });
    const read = () => editor.getValue();`,
  'CodeMirror 5': `import CodeMirror from 'codemirror5';
    import 'codemirror5/lib/codemirror.css';
    import 'codemirror5/mode/javascript/javascript.js';
    import 'codemirror5/addon/edit/closebrackets.js';
    const editor = CodeMirror(box, { value: START, lineNumbers: true, autoCloseBrackets: true, readOnly: LOCKED });
    const read = () => editor.getValue();`,
  'CodeMirror 6': `import { EditorView, basicSetup } from 'codemirror';
    import { EditorState } from '@codemirror/state';
    import { javascript } from '@codemirror/lang-javascript';
    const extensions = [basicSetup, javascript(), EditorState.readOnly.of(LOCKED), EditorView.theme({ '&': { height: '300px' } })];
    const editor = new EditorView({ doc: START, extensions, parent: box });
    const read = () => editor.state.doc.toString();`,
};

const terminal = (addon) => `import { Terminal } from '@xterm/xterm';
  import { WebglAddon } from '@xterm/addon-webgl';
  import '@xterm/xterm/css/xterm.css';
  const terminal = new Terminal({ rows: 10 });
  let received = '';
  terminal.open(box);
  ${addon}
  const output = Array.from({ length: 30 }, (_, at) => '\\r\\n  file ' + at).join('') + '\\r\\n' + 'wide'.repeat(30) + '\\r\\n$ ';
  terminal.onData((data) => terminal.write((received += data, data === '\\r' ? output : data)));
  const read = () => received;`;

/** Each echoes its keys, and answers Enter with 30 short lines and one that wraps. */
export const TERMINALS = {
  'xterm.js with rows of elements': terminal(''),
  'xterm.js on a canvas': terminal('terminal.loadAddon(new WebglAddon());'),
};

/** Each holds two paragraphs, and its `read` returns one line for each. */
export const RICH_EDITORS = {
  TipTap: `import { Editor } from '@tiptap/core';
    import StarterKit from '@tiptap/starter-kit';
    const editor = new Editor({ element: box, extensions: [StarterKit], content: '<h1>Old</h1><p><b>text</b></p>' });
    const read = () => editor.getText({ blockSeparator: '\\n' }).trimEnd();`,
};

/** The routes of a page with that source. Its Read button tells what `read` returns, and `?locked` sets `LOCKED`. */
export async function routesFor(source, start = '') {
  assert.ok(existsSync(folder), 'The editors are not installed. Run scripts/test-apps editors.');
  const contents = `const START = ${JSON.stringify(start)}, LOCKED = location.search === '?locked';
    ${source}
    document.getElementById('read').onclick = () => tell(read());`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    minify: true,
    write: false,
    outdir: 'out',
    loader: { '.ttf': 'dataurl' },
  });
  const text = (extension) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? '';
  return {
    '/': `<link rel=stylesheet href=/app.css><button id=read>Read</button>
      <div id=box style="height:300px;width:800px"></div><script src=/app.js></script>`,
    '/app.js': text('.js'),
    '/app.css': text('.css'),
  };
}
