// How jco's bundler resolves a plugin's imports.

const INTERFACE = /^tabwarden:plugin\/([a-z0-9-]+)(?:@(.*))?$/;
const UNDECLARED = '\0tabwarden-undeclared:';
const EMPTY = '\0tabwarden-empty';

/** jco would put its own in place of these globals, and they need imports that the host does not have. */
const OWN_GLOBALS = `console fetch Blob File Headers Request Response TextDecoder TextEncoder queueMicrotask
  setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate`.split(/\s+/);

/**
 * @typedef {object} Build
 * @property {string} sdk This folder.
 * @property {string[]} imports The interfaces of the plugin's world.
 * @property {Record<string, string[]>} functions Those of every interface.
 * @property {string[]} versions The versions of the WIT that an import may name, the current one last.
 */

/** @param {Build} build */
export function bundleConfig({ sdk, imports, functions, versions }) {
  /**
   * @param {string} specifier
   * @param {string} [importer]
   */
  function resolveId(specifier, importer = '') {
    if (specifier === 'tabwarden') return `${sdk}/index.js`;
    // jco's streams share a module with its own `fetch`, which is never used.
    if (specifier === 'node:http' && /jco-std.*web-globals\.js$/.test(importer)) return EMPTY;
    const [, name, version] = INTERFACE.exec(specifier) ?? [];
    if (!name) return null;
    const current = versions.at(-1);
    if (version !== undefined && !versions.includes(version)) {
      fail(`The plugin imports ${specifier}, and this Tabwarden has WIT ${current}. Remove the version, or upgrade Tabwarden.`);
    }
    if (imports.includes(name)) return { id: `tabwarden:plugin/${name}@${current}`, external: true };
    // The SDK is bundled whole, and the component must not import what only the SDK mentions.
    if (/[\\/]\.tabwarden[\\/]sdk[\\/]/.test(importer)) return UNDECLARED + name;
    fail(`The plugin imports ${name}, and no tool declares it. Add \`@needs ${name}\` to a tool.`);
  }

  /**
   * @this {{ fs: { readFile(path: string): Promise<Uint8Array> } }}
   * @param {string} id
   */
  async function load(id) {
    if (id === EMPTY) return 'export default undefined;';
    if (id.startsWith(UNDECLARED)) return standIn(id.slice(UNDECLARED.length), functions);
    if (id.startsWith('\0') || !/\.[cm]?js$/.test(id) || id.includes('node_modules')) return null;
    // The bundler reads only UTF-8.
    const bytes = await this.fs.readFile(id);
    const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[((bytes[0] << 8) | bytes[1]).toString(16)];
    return encoding ? new TextDecoder(encoding).decode(bytes) : null;
  }

  /** @param {{ transform: { inject: Record<string, unknown> } }} config */
  function options(config) {
    const inject = Object.entries(config.transform.inject).filter(([name]) => !OWN_GLOBALS.includes(name));
    return { ...config, transform: { ...config.transform, inject: Object.fromEntries(inject) } };
  }

  return {
    plugins: [{ name: 'tabwarden', options, resolveId, load }],
    // The last edition with no `async` functions. See web/loop.js.
    transform: { target: 'es2016' },
    // QuickJS has what cannot be rewritten for that edition, such as BigInt.
    checks: { toleratedTransform: false },
  };
}

/**
 * The source of a module whose functions fail as the host's do, and name the fix.
 * @param {string} name An interface.
 * @param {Build['functions']} functions
 * @returns {string}
 */
function standIn(name, functions) {
  const message = `This needs the capability ${name}, and no tool or hook declares it. Add \`@needs ${name}\` to the doc comment.`;
  const payload = JSON.stringify({ kind: 'invalid', message });
  return `function fail() { throw { payload: ${payload} }; }
export { ${functions[name].map((each) => `fail as ${each}`).join(', ')} };`;
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  const error = new Error(message);
  // The stack frames are the bundler's, and would hide the message.
  error.stack = message;
  throw error;
}
