// Makes calls for any tool from its input schema alone.

/** Above this many combinations of enum values, each value is tried by itself. */
const MAX_COMBINATIONS = 30;
const SET_BY_CALLER = ['force', '_browserToken', 'timeout'];
const TARGET_ARGUMENTS = ['ref', 'role', 'label', 'text', 'placeholder', 'testId', 'css', 'within', 'nth', 'exact'];

const typeOf = (schema) => [schema.type].flat().find((type) => type !== 'null');

/** Values for an argument: those that `known` has for its name and that fit its type, or else some for the type. */
function valuesFor(name, schema, known) {
  const type = typeOf(schema);
  const fits = (value) => ({ array: Array.isArray(value), integer: Number.isInteger(value) })[type] ?? typeof value === type;
  const named = (known[name] ?? []).filter(fits);
  if (named.length > 0) return named;
  if (schema.enum) return schema.enum;
  if (type === 'boolean') return [true, false];
  if (type === 'integer' || type === 'number') return [Math.max(schema.minimum ?? 1, 1)];
  if (type === 'array') return [valuesFor(name, schema.items ?? {}, known).slice(0, 1)];
  if (type === 'object') return [firstValues(schema, schema.required ?? [], known)];
  return known.any;
}

const firstValues = (schema, names, known) =>
  Object.fromEntries(names.map((name) => [name, valuesFor(name, schema.properties[name], known)[0]]));

/** Argument sets that between them have every value of every enum argument. */
function enumChoices({ properties, required }) {
  const enums = Object.entries(properties)
    .filter(([, { enum: values }]) => values)
    .map(([name, { enum: values }]) => [...values.map((value) => ({ [name]: value })), ...(required.includes(name) ? [] : [{}])]);
  const combinations = enums.reduce((sets, options) => sets.flatMap((set) => options.map((option) => ({ ...set, ...option }))), [{}]);
  // A required enum is an action, whose meaning the others change. Optional ones are mostly independent.
  const hasAction = required.some((name) => properties[name].enum);
  if (enums.length < 2 || (hasAction && combinations.length <= MAX_COMBINATIONS)) return combinations;
  const [main, ...others] = enums;
  return [...main, ...others.flat().map((option) => ({ ...main[0], ...option }))];
}

/**
 * Returns { choices, fillings, targets }, each a list of partial argument sets. A call is one of each:
 * `choices` has the enum values, `fillings` the other arguments, and `targets` an element, if the tool takes one.
 * `known` has values by argument name, and `any` for the other strings.
 */
export function callParts({ properties = {}, required = [] }, known, knownTargets) {
  const schema = { properties, required };
  const takesTarget = 'ref' in properties || 'css' in properties;
  const ofTarget = takesTarget ? [...TARGET_ARGUMENTS, ...('role' in properties ? ['name'] : [])] : [];
  const plain = Object.keys(properties).filter((name) => !properties[name].enum && ![...SET_BY_CALLER, ...ofTarget].includes(name));
  // What fails by waiting should fail soon.
  const base = { ...firstValues(schema, required.filter((name) => !properties[name].enum), known), ...('timeout' in properties && { timeout: 150 }) };
  const singles = plain.flatMap((name) => valuesFor(name, properties[name], known).map((value) => ({ [name]: value })));
  const fillings = [{}, ...singles, firstValues(schema, plain, known)].map((filling) => JSON.stringify({ ...base, ...filling }));
  return {
    choices: enumChoices(schema),
    fillings: [...new Set(fillings)].map((filling) => JSON.parse(filling)),
    targets: knownTargets.filter((target) => takesTarget && Object.keys(target).every((name) => name in properties)),
  };
}
