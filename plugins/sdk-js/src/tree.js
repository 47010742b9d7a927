// The page as a tree of nodes, from the host's flat list.

import { pin } from 'tabwarden:plugin/page-read';

import { fromHost } from './host.js';

class Parent {
  /** @type {Node[]} */
  children = [];

  /**
   * Every node inside it, in document order.
   * @returns {Node[]}
   */
  get nodes() {
    const found = [];
    // No recursion, since a page may nest deeper than the stack.
    const pending = this.children.toReversed();
    for (let node; (node = pending.pop()); ) {
      found.push(node);
      for (let index = node.children.length; index-- > 0; ) pending.push(node.children[index]);
    }
    return found;
  }

  /**
   * What it shows, as one line.
   * @returns {string}
   */
  get text() {
    // A node whose name is its content has no children, and a field shows its value.
    const leaves = (this instanceof Node ? [this, ...this.nodes] : this.nodes).filter((node) => !node.children.length);
    return leaves.flatMap((node) => (node.value || node.name).trim() || []).join(' ');
  }

  /**
   * The nodes inside it that have one of these roles.
   * @param {...string} roles
   * @returns {Node[]}
   */
  findAll(...roles) {
    return this.nodes.filter((node) => roles.includes(node.role));
  }
}

/** An element, or a run of text. */
export class Node extends Parent {
  /** @param {import('tabwarden:plugin/page-read').Node} node */
  constructor(node) {
    super();
    /** The ARIA role, `generic`, `iframe`, or `text` for a run of text. */
    this.role = node.role;
    /** The accessible name, or the text of a run. */
    this.name = node.name;
    /** Every control has one. `pin()` returns one for any element. */
    this.ref = node.ref ?? null;
    /** What a field holds. Never a password. */
    this.value = node.value ?? null;
    /**
     * The names are listed in types.wit. A fact that is merely true has an empty value.
     * @type {Record<string, string | undefined>}
     */
    this.attributes = Object.fromEntries(node.attributes);
    this.inView = node.inView;
    /** @private */
    this.key = node.key;
  }

  /**
   * A ref for this element, with which to act on it.
   * @returns {string}
   */
  pin() {
    return (this.ref ??= fromHost(() => pin(this.key)));
  }

  toJSON() {
    const { role, name, ref, value, attributes, inView, children } = this;
    return { role, name, ref, value, attributes, inView, children };
  }
}

/** The page, or a part of it, as a snapshot has it before any folding. */
export class Tree extends Parent {
  /** @param {import('tabwarden:plugin/page-read').Tree} tree */
  constructor({ page, nodes }) {
    super();
    this.title = page.title;
    this.url = page.url;
    /** @type {Parent[]} */
    const ancestors = [this];
    for (const each of nodes) {
      const node = new Node(each);
      ancestors[each.depth].children.push(node);
      ancestors[each.depth + 1] = node;
    }
  }
}
