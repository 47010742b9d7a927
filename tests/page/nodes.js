// Parses the tree of a page state, so that tests can ask about it without caring how it is quoted.

import assert from 'node:assert/strict';

const QUOTED = /"(?:\\.|[^"\\])*"/.source;
const NODE = new RegExp(`^([\\w/-]+)(?: (${QUOTED}))?((?: \\[(?:${QUOTED}|[^\\]])*\\])*)(?::(?: (.*))?)?$`, 's');
const ATTRIBUTE = new RegExp(`\\[([\\w-]+)(?:=(${QUOTED}|[^\\]]*))?\\]`, 'g');

function unquoted(text = '') {
  if (text.startsWith("'")) return text.slice(1, -1).replaceAll("''", "'");
  return text.startsWith('"') ? JSON.parse(text) : text;
}

/** Each node is { role, name, text, attributes, ref, parent, children }. `text` is what follows the colon. */
export function nodesOf(state) {
  const nodes = [];
  const path = [];
  for (const line of (state.text ?? state).split('\n')) {
    const [, indent, rest] = /^( *)- (.*)$/s.exec(line) ?? [];
    const [, role, name, attributes, text] = NODE.exec(rest?.replace(/^'(?:''|[^'])*'/, unquoted) ?? '') ?? [];
    if (!role) continue;
    path.length = indent.length / 2;
    const parent = path.at(-1);
    if (role.startsWith('/')) {
      parent.attributes[role.slice(1)] = unquoted(text);
      continue;
    }
    // An element with properties has its own text on the line after them.
    if (role === 'text' && parent?.attributes.placeholder && !parent.text) {
      parent.text = unquoted(text);
      continue;
    }
    const pairs = [...attributes.matchAll(ATTRIBUTE)].map(([, key, value]) => [key, value === undefined ? true : unquoted(value)]);
    const node = { role, name: unquoted(name), text: unquoted(text), attributes: Object.fromEntries(pairs), parent, children: [] };
    node.ref = node.attributes.ref;
    parent?.children.push(node);
    path.push(node);
    nodes.push(node);
  }
  return nodes;
}

/** All that a node and its descendants say. */
export function saying(node) {
  return [node.name, node.text, ...node.children.map(saying)].filter(Boolean).join(' ');
}

/** The nodes of a role (any, if null) whose name, text or hint is a string or matches a pattern. */
export function allOf(nodes, role, wanted) {
  const fits = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
  return nodes.filter(
    (node) => (!role || node.role === role) && (wanted === undefined || [node.name, node.text, node.attributes.hint ?? ''].some(fits)),
  );
}

/** The first such node. */
export function oneOf(nodes, role, wanted) {
  const [node] = allOf(nodes, role, wanted);
  const listing = nodes.map((other) => `${other.role} ${other.name} ${JSON.stringify(other.attributes)} ${other.text}`);
  assert.ok(node, `No ${role ?? 'node'} ${wanted ?? ''} among:\n${listing.join('\n')}`);
  return node;
}
