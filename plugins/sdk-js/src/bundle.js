// How jco's bundler resolves a plugin's imports.

const INTERFACE = /^tabwarden:plugin\/([a-z0-9-]+)(?:@(.*))?$/;

/**
 * @param {string} sdk This folder.
 * @param {string[]} imports The interfaces of the plugin's world.
 * @param {string[]} versions The versions of the WIT that an import may name, the current one last.
 */
export function bundleConfig(sdk, imports, versions) {
  /** @param {string} specifier */
  function resolveId(specifier) {
    if (specifier === 'tabwarden') return `${sdk}/index.js`;
    const [, name, version] = INTERFACE.exec(specifier) ?? [];
    if (!name) return null;
    const current = versions.at(-1);
    if (version !== undefined && !versions.includes(version)) {
      fail(`The plugin imports ${specifier}, and this Tabwarden has WIT ${current}. Remove the version, or upgrade Tabwarden.`);
    }
    if (!imports.includes(name)) fail(`The plugin imports ${name}, and no tool declares it. Add \`@needs ${name}\` to a tool.`);
    return { id: `tabwarden:plugin/${name}@${current}`, external: true };
  }
  // jco's own console would need an import that the host does not have.
  const inject = { console: [`${sdk}/console.js`, 'default'] };
  return { plugins: [{ name: 'tabwarden', resolveId }], transform: { inject } };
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
