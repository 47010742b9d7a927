// Reads a crate: its modules, what they define and import, and the paths that they mention.

import { existsSync } from 'node:fs';
import { posix as path } from 'node:path';
import { locate, parseRust } from './source.js';

/** @typedef {import('./source.js').Node} Node */

/**
 * A path as it is written. It `canBeModule` in a `use`, and not in an expression or a type.
 * @typedef {{ scope: Scope, segments: string[], location: string, canBeModule: boolean }} Reference
 */

/**
 * @typedef {object} Crate
 * @property {Reference[]} references
 * @property {Reference[]} impls The type of each inherent `impl` block.
 * @property {{ scope: Scope, text: string, location: string }[]} strings
 */

const DEFINITION = /^(const|enum|function|static|struct|trait|type|union)_item$|^macro_definition$/;
const PATH_SEGMENT = /^(identifier|crate|self|super|metavariable)$/;
const TEST_ONLY = /^#!?\[cfg\((test|all\((.*,)?test(,.*)?\))\)\]$/;

/** A module, or a block inside one. */
export class Scope {
  /** @type {Map<string, Scope>} */
  modules = new Map();
  /** @type {Set<string>} */
  definitions = new Set();
  /** @type {Map<string, string[]>} The path behind each name that a `use` binds. */
  imports = new Map();
  /** @type {Map<string, string[]>} The path behind each type alias. */
  aliases = new Map();
  /** @type {string[][]} The paths before `::*`. */
  globs = [];

  /**
   * @param {'file' | 'inline' | 'block'} kind
   * @param {Scope | undefined} parent
   * @param {string} file
   * @param {string} directory Where the files of its child modules are.
   */
  constructor(kind, parent, file, directory) {
    this.kind = kind;
    this.parent = parent;
    this.file = file;
    this.directory = directory;
  }

  /** @returns {Scope} The module that `self` means here. */
  get module() {
    return this.kind === 'block' && this.parent ? this.parent.module : this;
  }

  /** @returns {Scope[]} The modules with a file of their own, from the crate's root down to this one. */
  get ancestry() {
    return [...(this.parent?.ancestry ?? []), ...(this.kind === 'file' ? [this] : [])];
  }

  /** Whether this is the crate's root, a `mod.rs`, or an `x.rs` with modules in `x/`. */
  get isFolder() {
    const hasFiles = [...this.modules.values()].some(({ kind }) => kind === 'file');
    return !this.parent || hasFiles || (this.kind === 'file' && this.file.endsWith('/mod.rs'));
  }
}

/**
 * @param {string} root The path of lib.rs or main.rs.
 * @returns {Crate}
 */
export function readCrate(root) {
  const crate = { references: [], impls: [], strings: [] };
  visitChildren(crate, new Scope('file', undefined, root, path.dirname(root)), parseRust(root));
  return crate;
}

/**
 * @param {Crate} crate
 * @param {Scope} scope
 * @param {Node} parent
 */
function visitChildren(crate, scope, parent) {
  /** @type {string[]} */
  let attributes = [];
  for (const node of parent.namedChildren) {
    if (node.type.endsWith('_comment')) continue;
    if (node.type === 'attribute_item') {
      attributes.push(node.text.replace(/\s/g, ''));
      continue;
    }
    if (node.type === 'inner_attribute_item' && TEST_ONLY.test(node.text.replace(/\s/g, ''))) return;
    if (!attributes.some((attribute) => TEST_ONLY.test(attribute))) visit(crate, scope, node, attributes);
    attributes = [];
  }
}

/**
 * @param {Crate} crate
 * @param {Scope} scope
 * @param {Node} node
 * @param {string[]} attributes
 */
function visit(crate, scope, node, attributes) {
  const { type } = node;
  if (DEFINITION.test(type)) define(scope, node);

  switch (type) {
    case 'visibility_modifier':
      return;
    case 'mod_item':
      return visitModule(crate, scope, node, attributes);
    case 'use_declaration':
      return visitUse(crate, scope, node.childForFieldName('argument'), []);
    case 'block':
      return visitChildren(crate, new Scope('block', scope, scope.file, scope.directory), node);
    case 'string_content':
      return void crate.strings.push({ scope, text: node.text, location: locate(scope.file, node) });
    case 'token_tree':
    case 'token_repetition':
      return visitTokens(crate, scope, node);
    case 'impl_item':
      if (!node.childForFieldName('trait'))
        crate.impls.push(reference(scope, node, segmentsOf(node.childForFieldName('type'))));
      break;
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      crate.references.push(reference(scope, node, segmentsOf(node)));
      // More paths may be inside, as in `Vec::<crate::A>::new` and `<A as crate::B>::c`.
      for (const part of node.descendantsOfType(['type_arguments', 'bracketed_type'])) visitChildren(crate, scope, part);
      return;
    case 'identifier':
    case 'type_identifier':
      // A glob may have imported it. Any other name in lower case is taken for a variable.
      if (/^[A-Z]/.test(node.text) || node.parent?.type === 'call_expression')
        crate.references.push(reference(scope, node, [node.text]));
      return;
    case 'enum_variant':
      for (const body of node.childrenForFieldName('body')) visitChildren(crate, scope, body);
      return;
  }
  visitChildren(crate, scope, node);
}

/**
 * @param {Scope} scope
 * @param {Node} item
 */
function define(scope, item) {
  const isAssociated = /^(impl|trait)_item$/.test(item.parent?.parent?.type ?? '');
  const name = item.childForFieldName('name')?.text;
  if (isAssociated || !name) return;
  scope.definitions.add(name);
  if (item.type === 'type_item') scope.aliases.set(name, segmentsOf(item.childForFieldName('type')));
}

/**
 * @param {Crate} crate
 * @param {Scope} scope
 * @param {Node} item
 * @param {string[]} attributes
 */
function visitModule(crate, scope, item, attributes) {
  const name = item.childForFieldName('name')?.text ?? '';
  const directory = path.join(scope.directory, name.replace(/^r#/, ''));
  const body = item.childForFieldName('body');
  const chosen = /#\[path="(.*?)"\]/.exec(attributes.join(''))?.[1];
  const candidates = chosen ? [path.join(scope.file, '..', chosen)] : [`${directory}.rs`, `${directory}/mod.rs`];
  const file = body ? scope.file : candidates.find(existsSync);
  if (!file) return;
  const module = new Scope(body ? 'inline' : 'file', scope, file, chosen ? path.dirname(file) : directory);
  scope.modules.set(name, module);
  visitChildren(crate, module, body ?? parseRust(file));
}

/**
 * @param {Crate} crate
 * @param {Scope} scope
 * @param {Node | null} tree
 * @param {string[]} prefix
 */
function visitUse(crate, scope, tree, prefix) {
  if (!tree || tree.type.endsWith('_comment')) return;
  if (tree.type === 'use_list') {
    for (const child of tree.namedChildren) visitUse(crate, scope, child, prefix);
    return;
  }
  if (tree.type === 'scoped_use_list') {
    const longer = [...prefix, ...segmentsOf(tree.childForFieldName('path'))];
    visitUse(crate, scope, tree.childForFieldName('list'), longer);
    return;
  }
  const isWrapped = tree.type === 'use_wildcard' || tree.type === 'use_as_clause';
  const segments = [...prefix, ...segmentsOf(isWrapped ? tree.firstNamedChild : tree)];
  if (segments.length > 1 && segments.at(-1) === 'self') segments.pop();
  if (tree.type === 'use_wildcard') scope.globs.push(segments);
  else scope.imports.set(tree.childForFieldName('alias')?.text ?? segments[segments.length - 1], segments);
  crate.references.push({ ...reference(scope, tree, segments), canBeModule: true });
}

/**
 * The arguments and bodies of macros are only tokens, in which `a`, `::`, `b` make a path.
 * @param {Crate} crate
 * @param {Scope} scope
 * @param {Node} tree
 */
function visitTokens(crate, scope, tree) {
  const tokens = tree.children;
  for (let at = 0; at < tokens.length; at++) {
    const first = tokens[at];
    if (!PATH_SEGMENT.test(first.type)) {
      visit(crate, scope, first, []);
      continue;
    }
    const segments = [first.text === '$crate' ? 'crate' : first.text];
    for (; tokens[at + 1]?.text === '::' && PATH_SEGMENT.test(tokens[at + 2]?.type ?? ''); at += 2)
      segments.push(tokens[at + 2].text);
    if (segments.length > 1 || /^[A-Z]/.test(first.text)) crate.references.push(reference(scope, first, segments));
  }
}

/**
 * Returns the names in a path, without its generic arguments.
 * @param {Node | null} node
 * @returns {string[]}
 */
function segmentsOf(node) {
  if (!node) return [];
  if (node.type.startsWith('generic_type')) return segmentsOf(node.childForFieldName('type'));
  if (node.type === 'dynamic_type') return segmentsOf(node.childForFieldName('trait'));
  if (!node.type.startsWith('scoped_')) return [node.text];
  return [...segmentsOf(node.childForFieldName('path')), ...segmentsOf(node.childForFieldName('name'))];
}

/**
 * @param {Scope} scope
 * @param {Node} node
 * @param {string[]} segments
 * @returns {Reference}
 */
const reference = (scope, node, segments) => ({
  scope,
  segments,
  location: locate(scope.file, node),
  canBeModule: false,
});
