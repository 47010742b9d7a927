import { log, page } from 'tabwarden';

/**
 * Lists the title and the headings of the current page.
 * @needs page-read
 * @param {object} args
 * @param {Integer} [args.depth=6] The deepest heading level to list.
 * @returns {string}
 */
export function plugin_name_outline({ depth = 6 }) {
  const tree = page.read();
  const headings = tree.findAll('heading');
  log(`Found ${headings.length} headings.`, 'debug');
  const lines = [`Outline of ${tree.title} (${tree.url})`];
  for (const heading of headings) {
    const level = Number(heading.attributes.level ?? 2);
    if (level <= depth) lines.push(`${'  '.repeat(level - 1)}- ${heading.name}`);
  }
  return lines.join('\n');
}
