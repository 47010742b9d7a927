/* global Readability, TurndownService */

/** @param {{ whole?: boolean }} args */
({ whole }) => {
  // Readability changes the document that it reads, so it gets a copy of what is displayed.
  const inert = /** @type {Document} */ (document.cloneNode(false));

  /** @type {(node: Node) => Node[]} */
  function copy(node) {
    if (node instanceof Text) return [inert.importNode(node)];
    if (!(node instanceof Element) || node.matches('script, style, noscript, svg')) return [];
    const { display, visibility } = getComputedStyle(node);
    if (display === 'none' || visibility === 'hidden') return [];
    const twin = inert.importNode(node, false);
    for (const name of ['href', 'src']) if (node.hasAttribute(name)) twin.setAttribute(name, Reflect.get(node, name) ?? '');
    if (twin.getAttribute('src')?.startsWith('data:')) twin.setAttribute('src', 'data:');
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) twin.append(...copy(child));
    return [twin];
  }

  const turndown = new TurndownService({ headingStyle: 'atx', bulletListMarker: '-' });
  turndown.addRule('code', {
    filter: 'pre',
    replacement(_content, pre) {
      const fence = (pre.textContent.match(/`{3,}/g) ?? []).reduce((a, b) => (b.length < a.length ? a : `${b}\``), '```');
      return `\n\n${fence}\n${pre.textContent.trimEnd()}\n${fence}\n\n`;
    },
  });
  turndown.addRule('table', {
    // A table with one row, or around another, is there for layout.
    filter: (node) => node.nodeName === 'TABLE' && node.querySelectorAll('tr').length > 1 && !node.querySelector('table'),
    replacement(_content, /** @type {HTMLTableElement} */ table) {
      const textOf = (/** @type {Element} */ cell) => turndown.turndown(cell).replace(/\s+/g, ' ').replaceAll('|', '\\|');
      const rows = [...table.rows].map((row) => [...row.cells].flatMap((cell) => [textOf(cell), ...Array(cell.colSpan - 1)]));
      const columns = [...Array(Math.max(...rows.map((row) => row.length))).keys()];
      rows.splice(1, 0, columns.map(() => '---'));
      const lines = rows.map((row) => `| ${columns.map((index) => row[index] ?? '').join(' | ')} |`);
      return `\n\n${table.caption ? `${textOf(table.caption)}\n\n` : ''}${lines.join('\n')}\n\n`;
    },
  });

  const [body] = copy(document.body);
  if (!body) throw new Error('The page displays nothing.');
  inert.appendChild(inert.createElement('html')).append(inert.importNode(document.head, true), body.cloneNode(true));
  // With a higher threshold it would try again through innerHTML, which a page with Trusted Types forbids.
  const options = { charThreshold: 1, serializer: (/** @type {Node} */ node) => node };
  const article = whole || (body.textContent ?? '').trim().length < 500 ? null : new Readability(inert, options).parse();
  // So short an article is probably a footer.
  const content = article?.content && (article.length ?? 0) >= 500 ? article.content : body;
  return `# ${article?.title || document.title || location.href}\n\n${turndown.turndown(content)}`;
};
