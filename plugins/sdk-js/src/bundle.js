// How jco's bundler resolves a plugin's imports.

const INTERFACE = /^tabwarden:plugin\/([a-z-]+)@/;

/**
 * @param {string} sdk This folder.
 * @param {string[]} imports The interfaces of the plugin's world.
 */
export function bundleConfig(sdk, imports) {
  /** @param {string} specifier */
  function resolveId(specifier) {
    if (specifier === 'tabwarden') return `${sdk}/index.js`;
    const name = INTERFACE.exec(specifier)?.[1];
    if (!name) return null;
    if (imports.includes(name)) return { id: specifier, external: true };
    const error = new Error(`The plugin imports ${name}, and no tool declares it. Add \`@needs ${name}\` to a tool.`);
    // The frames are the bundler's, and would bury the message.
    error.stack = error.message;
    throw error;
  }
  // jco's own console would need an import that the host does not have.
  const inject = { console: [`${sdk}/console.js`, 'default'] };
  return { plugins: [{ name: 'tabwarden', resolveId }], transform: { inject } };
}
