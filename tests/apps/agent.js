// What an agent can do: read the page state, and act on what it shows. It never runs a script.

import { allOf, nodesOf, oneOf } from '../page/nodes.js';

export class Agent {
  constructor(tw) {
    this.tw = tw;
  }

  async open(url) {
    await this.tw.ok('browser_navigate', { url });
    return this.look();
  }

  async look(args = {}) {
    this.state = await this.tw.ok('browser_snapshot', args);
    this.nodes = nodesOf(this.state);
    return this;
  }

  all(role, wanted) {
    return allOf(this.nodes, role, wanted);
  }

  one(role, wanted) {
    return oneOf(this.nodes, role, wanted);
  }

  /** Acts on a node of the last snapshot, or on a target, and looks again. Returns the action's result. */
  async act(action, target, more = {}) {
    const aim = target?.attributes ? { ref: target.ref } : target;
    const result = await this.tw.ok('browser_interact', { action, ...aim, ...more });
    await this.look();
    return result;
  }

  click(role, wanted) {
    return this.act('click', this.one(role, wanted));
  }

  fill(node, value) {
    return this.act('fill', node, { value });
  }

  async waitFor(target) {
    await this.tw.ok('browser_wait', target);
    await this.look();
  }
}
