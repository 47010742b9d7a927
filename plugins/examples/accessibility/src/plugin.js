import { pin, read } from 'tabwarden:plugin/page-read';

import { RULES } from './rules.js';

/**
 * Checks the current page for common accessibility faults, and returns a ref for each.
 * @needs page-read
 * @param {object} args
 * @param {Integer} [args.limit=10] The most elements to list for one rule.
 * @returns {string}
 */
export function accessibilityReport({ limit = 10 }) {
  const tree = read(undefined, true);
  const results = RULES.map((rule) => ({ rule, faults: rule.check(tree) })).filter(({ faults }) => faults.length > 0);
  const total = results.reduce((sum, { faults }) => sum + faults.length, 0);
  const lines = [`Accessibility faults in ${tree.page.url}: ${total}, by ${RULES.length} automatic rules`];
  for (const { rule, faults } of results) {
    const shown = faults.slice(0, Math.max(limit, 0));
    lines.push(`${rule.name} (${faults.length}): ${rule.fix}`, ...shown.map((fault) => `- ${describe(fault)}`));
    if (shown.length < faults.length) lines.push(`- ${faults.length - shown.length} more; raise limit to see them`);
  }
  return lines.join('\n');
}

/**
 * @param {import('./rules.js').Fault} fault
 * @returns {string}
 */
function describe(fault) {
  if (typeof fault === 'string') return fault;
  const facts = new Map(fault.attributes);
  const clue = fault.name || facts.get('src') || facts.get('url') || facts.get('field') || facts.get('hint');
  // Quoting keeps the page's text from passing for a line of the report.
  return `${fault.role}${clue ? ` ${JSON.stringify(clue.slice(0, 80))}` : ''} [ref=${fault.ref ?? pin(fault.key)}]`;
}
