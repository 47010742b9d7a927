// `Headers`. No name is forbidden here: the host decides what may be sent.

/** @typedef {Iterable<string[]> | Record<string, string>} HeadersInit */

export class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {HeadersInit} [init] */
  constructor(init = []) {
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init)) this.append(name, value);
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    const key = checkName(name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), checkValue(key, value)]);
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    this.#values.set(checkName(name), [checkValue(name, value)]);
  }

  /** @param {string} name */
  delete(name) {
    this.#values.delete(checkName(name));
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(checkName(name))?.join(', ') ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(checkName(name));
  }

  getSetCookie() {
    return [...(this.#values.get('set-cookie') ?? [])];
  }

  /** @type {(callback: (value: string, name: string, headers: Headers) => void, receiver?: unknown) => void} */
  forEach(callback, receiver) {
    for (const [name, value] of this) callback.call(receiver, value, name, this);
  }

  /** @returns {Generator<[string, string], undefined>} */
  *entries() {
    for (const [name, values] of [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1))) {
      // A cookie's date has a comma, so cookies cannot be joined.
      for (const value of name === 'set-cookie' ? values : [values.join(', ')]) yield [name, value];
    }
  }

  keys() {
    return this.entries().map(([name]) => name);
  }

  values() {
    return this.entries().map(([, value]) => value);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  get [Symbol.toStringTag]() {
    return 'Headers';
  }
}

/** @param {string} name */
function checkName(name) {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new TypeError(`${JSON.stringify(name)} cannot be a header's name.`);
  return String(name).toLowerCase();
}

/** @type {(name: string, value: string) => string} */
function checkValue(name, value) {
  const text = String(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\r\n]/.test(text)) throw new TypeError(`The value of the header ${name} cannot hold a line break or a NUL.`);
  return text.toWellFormed();
}
