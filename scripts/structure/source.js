// Finds and parses source files. Paths are relative to the working folder, with forward slashes.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Language, Parser } from 'web-tree-sitter';

/** @typedef {import('web-tree-sitter').Node} Node */

const NOT_SOURCE = /^(\..*|dist|node_modules|target)$/;

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : `${folder}/${entry.name}`))
    .sort();
}

await Parser.init();

/**
 * @param {string} language
 * @returns {Promise<(file: string) => Node>}
 */
async function parserFor(language) {
  const grammar = createRequire(import.meta.url).resolve(`tree-sitter-${language}/tree-sitter-${language}.wasm`);
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return (file) => {
    const root = parser.parse(readFileSync(file, 'utf8'))?.rootNode;
    if (!root) throw new Error(`${file} could not be parsed.`);
    // The grammar may be behind the language, so this is no failure.
    if (root.hasError) console.error(`Note: a part of ${file} could not be parsed, and may not be checked.\n`);
    return root;
  };
}

export const parseRust = await parserFor('rust');
export const parseJavaScript = await parserFor('javascript');

/**
 * Returns `file:line`.
 * @param {string} file
 * @param {Node} node
 */
export const locate = (file, node) => `${file}:${node.startPosition.row + 1}`;
