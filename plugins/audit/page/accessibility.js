// Runs axe-core, which the plugin loads into this world first.
import { descendants, mention, whole } from './dom.js';

/** @typedef {typeof import('axe-core')} Axe */

const MAX_NODES_PER_RULE = 5;
/** Advice on a page's outline, which nearly every page gets and which buries the faults. */
const OUTLINE_RULES = ['region', 'landmark-one-main', 'page-has-heading-one'];
/** axe takes each document that it is started in for a whole page. */
const PAGE_RULES = ['bypass', 'document-title', 'html-has-lang', 'meta-viewport', 'meta-viewport-large'];
/** A form with a field of one of these names makes axe throw, hang or pass over the form. */
const FATAL_NAMES = ['nodeType', 'nodeName', 'parentNode', 'childNodes', 'classList', 'getAttribute', 'hasAttributes'];

export default async function audit() {
  for (const form of descendants(document.documentElement)) {
    const name = form instanceof HTMLFormElement && FATAL_NAMES.find((each) => Object.hasOwn(form, each));
    if (name) throw new Error(`axe-core cannot read a form with a field named ${name}. Rename the field.`);
  }
  /** @type {Axe} */
  const axe = Reflect.get(globalThis, 'axe');
  // Otherwise a page could start it with a message, and with options that load style sheets.
  axe.configure({ allowedOrigins: [], noHtml: true });
  const off = [...OUTLINE_RULES, 'frame-tested', ...(window === top ? [] : PAGE_RULES)];
  const { violations, incomplete } = await axe.run(document, {
    elementRef: true,
    iframes: false,
    preload: false,
    resultTypes: ['violations', 'incomplete'],
    rules: Object.fromEntries(off.map((id) => [id, { enabled: false }])),
    selectors: false,
  });

  // axe leaves text in its background's own colour for review.
  const unsure = incomplete.find(({ id }) => id === 'color-contrast');
  const invisible = unsure?.nodes.filter((node) => contrastOf(node)?.ratio === 1) ?? [];
  const failed = violations.find(({ id }) => id === 'color-contrast');
  if (failed) failed.nodes.push(...invisible);
  else if (unsure && invisible.length > 0) violations.push({ ...unsure, nodes: invisible });

  return {
    rules: violations.map(({ id, impact, help, nodes }) => ({ id, impact: impact ?? 'minor', help, count: nodes.length, nodes: examples(nodes) })),
    unjudged: (unsure?.nodes.length ?? 0) - invisible.length,
  };
}

/**
 * One node for each pair of colours, since one style rule is behind all of them.
 * @param {import('axe-core').NodeResult[]} nodes
 */
function examples(nodes) {
  const all = nodes.flatMap((node) => (node.element ? { at: mention(node.element), contrast: contrastOf(node), detail: detailOf(node) } : []));
  const alike = Map.groupBy(all, ({ contrast }, index) => (contrast ? `${contrast.text} ${contrast.background} ${contrast.needed}` : index));
  return [...alike.values()]
    .map((group) => ({ ...group[0], count: group.length }))
    .sort((a, b) => (a.contrast?.ratio ?? 0) - (b.contrast?.ratio ?? 0))
    .slice(0, MAX_NODES_PER_RULE);
}

/** @param {import('axe-core').NodeResult} node */
function contrastOf(node) {
  const data = node.any.find(({ id }) => id === 'color-contrast')?.data;
  if (!data?.contrastRatio || !data.fgColor || !data.bgColor) return null;
  return { ratio: Number(data.contrastRatio), needed: parseFloat(data.expectedContrastRatio), text: String(data.fgColor), background: String(data.bgColor) };
}

/**
 * What is wrong with this node, where a check has more to say than its rule does.
 * @param {import('axe-core').NodeResult} node
 */
function detailOf({ all, any, none }) {
  const checks = [...all, ...none, ...(any.length === 1 ? any : [])];
  return whole(checks.find(({ id, data }) => data && id !== 'color-contrast')?.message ?? '');
}
