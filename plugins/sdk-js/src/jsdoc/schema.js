// From `@param` tags to a JSON Schema.

/**
 * @typedef {object} Schema
 * @property {string} [type]
 * @property {string} [description]
 * @property {string[]} [enum]
 * @property {Schema} [items]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 */

/**
 * The parts of a tag such as `{string} [args.css=main] Where to look.`
 * @typedef {object} Parameter
 * @property {string} type
 * @property {string} name
 * @property {boolean} optional
 * @property {string} [default]
 * @property {string} description
 */

/** A function cannot be a tool as it is written. */
export class DeclarationError extends Error {}

/** @type {Map<string, Schema>} */
const NAMED_TYPES = new Map([
  ['string', { type: 'string' }],
  ['number', { type: 'number' }],
  ['boolean', { type: 'boolean' }],
  ['Integer', { type: 'integer' }],
  ['object', { type: 'object' }],
  ['Object', { type: 'object' }],
  ['unknown', {}],
  ['any', {}],
  ['*', {}],
]);

/**
 * @param {Schema} root A tool's schema.
 * @param {Parameter} parameter
 * @returns {void}
 */
export function addParameter(root, parameter) {
  const schema = schemaOf(parameter.type.replace(/=+$/, ''));
  const path = parameter.name.split('.').slice(1);
  const field = path.pop();
  if (field === undefined) {
    if (schema.type === 'object') return;
    throw new DeclarationError(
      `a tool takes one object. Write \`@param {object} args\`, and call this args.${parameter.name}.`,
    );
  }
  const suffix = parameter.default ? ` Default: ${parameter.default}.` : '';
  const description = (parameter.description.replace(/^(- )+/, '') + suffix).trim();
  if (description) schema.description = description;

  const parent = path.reduce(nestedObject, root);
  parent.properties = { ...parent.properties, [field]: schema };
  if (!parameter.optional && !parameter.type.endsWith('=')) (parent.required ??= []).push(field);
}

/**
 * @param {Schema} parent
 * @param {string} step A property's name, with `[]` for the items of a list.
 * @returns {Schema}
 */
function nestedObject(parent, step) {
  const name = step.replace(/\[\]$/, '');
  const property = parent.properties?.[name];
  const found = name === step ? property : property?.items;
  if (found?.type !== 'object') throw new DeclarationError(`describe ${name} first, as {object} or {object[]}.`);
  return found;
}

/**
 * @param {string} text A JSDoc type.
 * @returns {Schema}
 */
function schemaOf(text) {
  const type = text.trim();
  const choices = type.split('|').map((choice) => choice.trim());
  if (choices.every((choice) => /^(['"]).*\1$/.test(choice))) {
    return { type: 'string', enum: choices.map((choice) => choice.slice(1, -1)) };
  }
  if (type.startsWith('(') && type.endsWith(')')) return schemaOf(type.slice(1, -1));
  // In `'a' | 'b'[]` the brackets belong to the last choice alone.
  const item = (/^Array<(.*)>$/.exec(type) ?? /^(\(.*|[^|]*)\[\]$/.exec(type))?.[1];
  if (item !== undefined) return { type: 'array', items: schemaOf(item) };
  const named = NAMED_TYPES.get(type);
  if (named) return { ...named };
  throw new DeclarationError(
    `${type} has no schema. Use string, number, Integer, boolean, unknown, a choice such as 'a' | 'b', ` +
      'a list such as string[], or object with one @param for each field.',
  );
}
