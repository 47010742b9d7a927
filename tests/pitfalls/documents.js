// A long document for an editor, and the ways to read one back.

/** 400 lines with tabs, blank lines, odd indentation and brackets that an editor would want to close. */
export const codeOf = (name) =>
  Array.from({ length: 50 }, (_, index) =>
    [
      `function ${name}${index}(items) {`,
      `      if (items["é${index}"] === '\\\\') {`,
      '\t\treturn [(1, `日本語 🎉`);  ',
      '',
      '',
      ` def open_${index}(`,
      `    // ${'a long line, '.repeat(index % 14)}`,
      '}',
    ].join('\n'),
  ).join('\n');

async function pagesOf(tw, tool, args) {
  const pages = [];
  for (let page = 1; ; page++) {
    const { text } = await tw.ok(tool, { ...args, page });
    pages.push(text);
    if (!new RegExp(`page[=:] ?${page + 1}\\b`).test(text)) return pages;
  }
}

/** The document in the fenced block of an extract, over all its pages. */
export async function extracted(tw, css) {
  const pages = await pagesOf(tw, 'extract', { what: 'text', css });
  const all = pages.map((page) => page.replace(/\n\n\(Page \d+ of [^]*$/, '')).join('\n');
  return /^(`{3,})\n([^]*)\n\1$/m.exec(all)?.[2];
}

/** The document in the snapshot of an editor's ref, over all its pages. */
export async function snapshotted(tw, ref) {
  const pages = await pagesOf(tw, 'browser_snapshot', { ref });
  const pieces = [...pages.join('\n').matchAll(/^ *- text: (.*)$/gm)].map(([, piece]) => piece);
  return pieces.map((piece) => (piece.startsWith('"') ? JSON.parse(piece) : piece.replace(/^'(.*)'$/, '$1'))).join('');
}
