// The rule for JavaScript: directories do not import each other in a cycle.

import { posix as path } from 'node:path';
import { describeCycles } from './cycles.js';
import { locate, parseJavaScript } from './source.js';

/**
 * Each directory is one node, and stands for the files that are directly in it.
 * @param {string[]} files
 */
export const directoryCycles = (files) => describeCycles(files.flatMap(relativeImports));

/**
 * @param {string} file
 * @returns {import('./cycles.js').Edge[]}
 */
function relativeImports(file) {
  const directory = path.dirname(file);
  return parseJavaScript(file)
    .descendantsOfType(['import_statement', 'export_statement', 'import'])
    .flatMap((node) => {
      const isDynamic = node.type === 'import';
      const source = isDynamic
        ? node.parent?.childForFieldName('arguments')?.firstNamedChild
        : node.childForFieldName('source');
      const text = source?.type === 'string' ? source.text.slice(1, -1) : '';
      if (!text.startsWith('.')) return [];
      const to = `${path.dirname(path.join(directory, text))}/`;
      return { from: `${directory}/`, to, location: locate(file, node), text };
    });
}
