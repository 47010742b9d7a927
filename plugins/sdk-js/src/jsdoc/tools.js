// Reads a plugin's tools and hooks from its doc comments. `plugin build` runs this in Node.js, since the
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

/**
 * @typedef {object} DeclaredHook
 * @property {string} function
 * @property {string} description
 * @property {string} event
 * @property {string[]} needs
 */

const EVENTS = ['after-load', 'before-action', 'before-write'];

/** JSDoc has many tags of its own, so only a near miss of ours is an error. */
const MISSPELT_TAGS = ['need', 'mayuse', 'may_use', 'may-use'];
/** With one of these, a guard would become a tool and guard nothing. */
const MISSPELT_HOOK = /^(Hook|hooks|after.?[lL]oad|before.?([aA]ction|[wW]rite))$/;

/**
 * Each `export function` at the start of a line is a tool, or a hook if it has a `@hook` tag.
 * @param {string} source
 * @returns {{ tools: DeclaredTool[], hooks: DeclaredHook[] } | { error: { line: number, problem: string } }} Lines count from 1.
 */
export function readTools(source) {
  const lines = source.split(/\r?\n/);
  const tools = [];
  const hooks = [];
  for (const [index, line] of lines.entries()) {
    if (!line.startsWith('export ')) continue;
    try {
      const declared = readExport(line, lines.slice(0, index));
      if ('event' in declared) hooks.push(declared);
      else tools.push(declared);
    } catch (error) {
      if (!(error instanceof DeclarationError)) throw error;
      return { error: { line: index + 1, problem: error.message } };
    }
  }
  if (tools.length + hooks.length > 0) return { tools, hooks };
  return { error: { line: 1, problem: 'There is no tool or hook. Start a line with `export function`.' } };
}

/**
 * @param {string} line
 * @param {string[]} above
 * @returns {DeclaredTool | DeclaredHook}
 */
function readExport(line, above) {
  const [, name, parameters] = /^export (?:async )?function \s*([^(*]*?)\s*\((.*)/.exec(line) ?? [];
  if (!name) {
    throw new DeclarationError(
      'Every export of this file is a tool or a hook, written `export function name(…)`. Move other exports to another module.',
    );
  }
  // No source has this fence, so an unpaired ``` cannot hide the tags after it.
  const [comment] = parse(commentAbove(above), { fence: '\0' });
  const description = oneLine(comment?.description ?? '');
  if (!description) {
    throw new DeclarationError(`${name} needs a /** doc comment */. It is the description that the model reads.`);
  }

  for (const { tag } of comment.tags) {
    if (MISSPELT_TAGS.includes(tag)) throw new DeclarationError(`Write @needs or @mayUse, not @${tag}.`);
    if (MISSPELT_HOOK.test(tag)) throw new DeclarationError(`Write @hook and one of ${EVENTS.join(', ')}, not @${tag}.`);
  }
  if (comment.tags.some(({ tag }) => tag === 'hook')) return readHook(name, description, comment.tags);

  /** @type {DeclaredTool} */
  const tool = { function: name, description, schema: { type: 'object', properties: {} }, needs: [], mayUse: [] };
  for (const tag of comment.tags) {
    if (tag.tag === 'needs' || tag.tag === 'mayUse') tool[tag.tag].push(...wordsOf(tag));
    if (tag.tag === 'param') addTag(tool, tag);
  }
  if (!comment.tags.some(({ tag }) => tag === 'param') && !parameters.trimStart().startsWith(')')) {
    throw new DeclarationError(
      `${name} takes arguments, so describe each: \`@param {object} args\`, then \`@param {string} args.name What it means.\``,
    );
  }
  return tool;
}

/**
 * Its `@param` is only for the editor, since a hook has no schema.
 * @param {string} name
 * @param {string} description
 * @param {Tag[]} tags
 * @returns {DeclaredHook}
 */
function readHook(name, description, tags) {
  const wordsAfter = (/** @type {string} */ wanted) => tags.filter(({ tag }) => tag === wanted).flatMap(wordsOf);
  const [event, ...more] = wordsAfter('hook');
  if (!EVENTS.includes(event) || more.length > 0) {
    throw new DeclarationError(`The @hook of ${name} takes exactly one of ${EVENTS.join(', ')}.`);
  }
  if (wordsAfter('mayUse').length > 0) throw new DeclarationError(`${name} is a hook, so write @needs, not @mayUse.`);
  return { function: name, description, event, needs: wordsAfter('needs') };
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
    .replace(/ (?=@(?:needs|mayUse|hook|param|returns) )/g, '\n * ');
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
 * @param {Tag} tag
 * @returns {string[]}
 */
function wordsOf(tag) {
  return textOf(tag).match(/[^, ]+/g) ?? [];
}

/**
 * @param {string} text
 * @returns {string}
 */
function oneLine(text) {
  return text.trim().replace(/\s+/g, ' ');
}
