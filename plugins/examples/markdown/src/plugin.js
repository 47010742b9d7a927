import { ToolError, page } from 'tabwarden';
import { budget } from 'tabwarden:plugin/host';

const libraries = ['node_modules/@mozilla/readability/Readability.js', 'node_modules/turndown/dist/turndown.js'];

/**
 * Returns the article of the current page as Markdown, without its navigation and adverts.
 * @needs pinned-script
 * @param {object} args
 * @param {boolean} [args.whole] Keep all of the page, as for an index or an app.
 * @param {Integer} [args.from=0] The character to go on from, in a long page.
 * @returns {string}
 */
export function pageAsMarkdown({ whole, from = 0 }) {
  /** @type {string} */
  const text = page.run('page/convert.js', { libraries, args: whole ? { whole } : {}, timeout: 40_000 });
  if (from < 0 || from >= text.length) throw new ToolError(`\`from\` goes from 0 to ${text.length - 1}.`);
  const room = Math.max(budget(undefined) - 100, 100);
  if (from + room >= text.length) return text.slice(from);
  const end = from + (text.slice(from, from + room).lastIndexOf('\n') + 1 || room);
  return `${text.slice(from, end)}\n[${text.length - end} more characters. Call again with from: ${end}.]`;
}
