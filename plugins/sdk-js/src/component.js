// From a plugin's functions to the `tools` export.

import { beginCall, log } from './host.js';
import { Reply, ToolError } from './reply.js';

/**
 * What `tabwarden plugin build` read from a function's doc comment.
 * @typedef {object} Declaration
 * @property {string} function
 * @property {string} name
 * @property {string} description
 * @property {object} schema
 * @property {string[]} needs
 * @property {string[]} mayUse
 */

/**
 * @param {Declaration[]} declarations
 * @param {Record<string, (args: unknown) => unknown>} functions
 */
export function exportTools(declarations, functions) {
  return {
    describe: () =>
      declarations.map((tool) => ({ ...tool, inputSchema: JSON.stringify(tool.schema), positional: [] })),

    /**
     * @param {string} name
     * @param {string} args
     */
    call(name, args) {
      beginCall();
      // The bindings pass a thrown string to the host as the call's error, and trap on anything else.
      const tool = declarations.find((tool) => tool.name === name);
      if (!tool) throw `This plugin has no tool named ${name}.`;
      try {
        return Reply.of(functions[tool.function](JSON.parse(args))).blocks;
      } catch (thrown) {
        const expected = ToolError.from(thrown);
        if (!expected && thrown instanceof Error) log(`${thrown}\n${thrown.stack}`, 'error');
        throw expected?.message ?? `The tool threw ${thrown}`;
      }
    },
  };
}
