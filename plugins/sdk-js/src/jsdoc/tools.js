// Reads a plugin's tools from its doc comments. `plugin build` runs this in Node.js, since the
// comments are gone by the time the plugin runs.

import { parse } from '../vendor/comment-parser.js';
import { DeclarationError, addParameter } from './schema.js';

/** @typedef {import('./schema.js').Schema} Schema */
/** @typedef {ReturnType<typeof parse>[number]['tags'][number]} Tag */

/**
 * @typedef {object} DeclaredTool
 * @property {string} function
 * @property {string} description
 * @property {Schema} schema
 * @property {string[]} needs
 * @property {string[]} mayUse
 */

/** JSDoc has many tags of its own, so only a near miss of ours is an error. */
const MISSPELT_TAGS = ['need', 'mayuse', 'may_use', 'may-use'];

/**
 * Each `export function` at the start of a line is a tool.
 * @param {string} source
 * @returns {{ tools: DeclaredTool[] } | { error: { line: number, problem: string } }} Lines count from 1.
 */
export function readTools(source) {
  const lines = source.split(/\r?\n/);
  const tools = [];
  for (const [index, line] of lines.entries()) {
    if (!line.startsWith('export ')) continue;
    try {
      tools.push(readTool(line, lines.slice(0, index)));
    } catch (error) {
      if (!(error instanceof DeclarationError)) throw error;
      return { error: { line: index + 1, problem: error.message } };
    }
  }
  if (tools.length > 0) return { tools };
  return { error: { line: 1, problem: 'There is no tool. Start a line with `export function`.' } };
}

/**
 * @param {string} line
 * @param {string[]} above
 * @returns {DeclaredTool}
 */
function readTool(line, above) {
  if (line.startsWith('export async ')) {
    throw new DeclarationError(
      'A tool cannot be async. Remove `async` and `await`: each function of the SDK returns when its work is done.',
    );
  }
  const [, name, parameters] = /^export function \s*([^(]*?)\s*\((.*)/.exec(line) ?? [];
  if (!name) {
    throw new DeclarationError(
      'Every export of this file is a tool, written `export function name(…)`. Move other exports to another module.',
    );
  }
  // No source has this fence, so an unpaired ``` cannot hide the tags after it.
  const [comment] = parse(commentAbove(above), { fence: '\0' });
  const description = oneLine(comment?.description ?? '');
  if (!description) {
    throw new DeclarationError(`${name} needs a /** doc comment */. It is the description that the model reads.`);
  }

  /** @type {DeclaredTool} */
  const tool = { function: name, description, schema: { type: 'object', properties: {} }, needs: [], mayUse: [] };
  for (const tag of comment.tags) {
    if (tag.tag === 'needs' || tag.tag === 'mayUse') tool[tag.tag].push(...(textOf(tag).match(/[^, ]+/g) ?? []));
    if (tag.tag === 'param') addTag(tool, tag);
    if (MISSPELT_TAGS.includes(tag.tag)) throw new DeclarationError(`Write @needs or @mayUse, not @${tag.tag}.`);
  }
  if (!comment.tags.some(({ tag }) => tag === 'param') && !parameters.trimStart().startsWith(')')) {
    throw new DeclarationError(
      `${name} takes arguments, so describe each: \`@param {object} args\`, then \`@param {string} args.name What it means.\``,
    );
  }
  return tool;
}

/**
 * @param {DeclaredTool} tool
 * @param {Tag} tag A `@param` tag.
 * @returns {void}
 */
function addTag(tool, tag) {
  try {
    addParameter(tool.schema, parameterOf(tag));
  } catch (error) {
    if (!(error instanceof DeclarationError)) throw error;
    throw new DeclarationError(`In \`@param ${textOf(tag)}\` of ${tool.function}: ${error.message}`);
  }
}

/**
 * @param {Tag} tag
 * @returns {import('./schema.js').Parameter}
 */
function parameterOf(tag) {
  if (!tag.type) throw new DeclarationError('give a type in braces, such as {string}.');
  const [problem] = tag.problems;
  if (!problem) return { ...tag, description: oneLine(tag.description) };
  // A default is only shown to the model, so it may be any text, as in `[args.css=a[rel=next]]`.
  // The parser wants a JavaScript value.
  const [, name, value, description] = /\} \[([^=]*)=(.*?)\](?: |$)(.*)/.exec(textOf(tag)) ?? [];
  if (!name) throw new DeclarationError(`${problem.message}.`);
  return { type: tag.type, name: name.trim(), optional: true, default: value.trim(), description };
}

/**
 * The comment that ends on the last line that is not blank, or '' if there is none.
 * @param {string[]} lines
 * @returns {string}
 */
function commentAbove(lines) {
  const start = lines.findLastIndex((line) => line.trimStart().startsWith('/*'));
  const comment = start < 0 ? '' : lines.slice(start).join('\n').trim();
  if (!comment.endsWith('*/')) return '';
  // The parser takes no extra stars, and sees a tag only at the start of a line.
  return comment
    .replace(/^\/\*{3,}/, '/**')
    .replace(/^\s*\*{2,}/gm, ' *')
    .replace(/ (?=@(?:needs|mayUse|param|returns) )/g, '\n * ');
}

/**
 * All that follows a tag's name, on one line.
 * @param {Tag} tag
 * @returns {string}
 */
function textOf(tag) {
  return oneLine(tag.source.map(({ tokens }) => `${tokens.type} ${tokens.name} ${tokens.description}`).join(' '));
}

/**
 * @param {string} text
 * @returns {string}
 */
function oneLine(text) {
  return text.trim().replace(/\s+/g, ' ');
}
