import { log } from 'tabwarden';
import { read } from 'tabwarden:plugin/page-read';

/**
 * Lists the title and the headings of the current page.
 * @needs page-read
 * @param {object} args
 * @param {Integer} [args.depth=6] The deepest heading level to list.
 * @returns {string}
 */
export function plugin_name_outline({ depth = 6 }) {
  const { page, nodes } = read(undefined, false);
  log(`Read ${nodes.length} nodes.`, 'debug');
  const lines = [`Outline of ${page.title} (${page.url})`];
  for (const node of nodes.filter(({ role }) => role === 'heading')) {
    const level = Number(new Map(node.attributes).get('level') ?? 2);
    if (level <= depth) lines.push(`${'  '.repeat(level - 1)}- ${node.name}`);
  }
  return lines.join('\n');
}
