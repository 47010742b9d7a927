// Resolves a Rust path to what it names. Visibility is left to the compiler.

/** @typedef {import('./rust-modules.js').Scope} Scope */

/**
 * A module (`scope` alone), an item in it (with `name`), or a path in another crate (`external`).
 * @typedef {{ scope: Scope, name?: string, external?: undefined }
 *   | { scope?: undefined, name?: undefined, external: string[] }} Target
 */

/**
 * @param {import('./rust-modules.js').Reference} reference
 * @param {{ toDefinition: boolean }} options With `toDefinition`, every re-export and type alias is
 *   followed. Without it, only the re-exports in a folder's own file are.
 * @returns {Target}
 */
export function resolve(reference, { toDefinition }) {
  /** @type {{ scope: Scope, name: string }[]} The look-ups under way, since globs may go in circles. */
  const pending = [];

  /**
   * @param {Scope} scope
   * @param {string[]} segments
   * @param {boolean} canBeModule
   * @returns {Target}
   */
  function resolvePath(scope, [first, ...rest], canBeModule) {
    /** @type {Target} */
    let target = resolveFirst(scope, first, canBeModule || rest.length > 0) ?? { external: [first] };
    for (const [index, name] of rest.entries()) {
      if (target.external) return { external: [...target.external, ...rest.slice(index)] };
      // The rest is a variant or an associated item.
      if (target.name) break;
      /** @type {Scope} */
      const module = target.scope;
      if (name === 'super') target = { scope: module.parent?.module ?? module };
      // A name that is not found was defined by a macro.
      else target = member(module, name, canBeModule || index < rest.length - 1) ?? { scope: module, name };
    }
    return target;
  }

  /**
   * @param {Scope} scope
   * @param {string} name
   * @param {boolean} canBeModule
   * @returns {Target | undefined}
   */
  function resolveFirst(scope, name, canBeModule) {
    if (name === 'crate') return { scope: scope.ancestry[0] };
    if (name === 'self') return { scope: scope.module };
    if (name === 'super') return { scope: scope.module.parent?.module ?? scope };
    const found = lookUp(scope, name, canBeModule);
    return found ?? (scope.kind === 'block' && scope.parent ? resolveFirst(scope.parent, name, canBeModule) : undefined);
  }

  /**
   * Looks a name up from outside its module.
   * @param {Scope} module
   * @param {string} name
   * @param {boolean} canBeModule
   * @returns {Target | undefined}
   */
  function member(module, name, canBeModule) {
    const found = lookUp(module, name, canBeModule);
    const isFollowed = toDefinition || module.ancestry.at(-1)?.isFolder;
    return found && !isFollowed ? { scope: module, name } : found;
  }

  /**
   * @param {Scope} scope
   * @param {string} name
   * @param {boolean} canBeModule
   * @returns {Target | undefined}
   */
  function lookUp(scope, name, canBeModule) {
    const module = scope.modules.get(name);
    if (module && canBeModule) return { scope: module };
    const path = (toDefinition && scope.aliases.get(name)) || scope.imports.get(name);
    if (!path && scope.definitions.has(name)) return { scope, name };
    if (pending.some((other) => other.scope === scope && other.name === name)) return undefined;

    pending.push({ scope, name });
    const found = path ? resolvePath(scope, path, canBeModule) : throughGlobs(scope, name, canBeModule);
    pending.pop();
    return found;
  }

  /**
   * @param {Scope} scope
   * @param {string} name
   * @param {boolean} canBeModule
   * @returns {Target | undefined}
   */
  function throughGlobs(scope, name, canBeModule) {
    for (const glob of scope.globs) {
      const source = resolvePath(scope, glob, true);
      const found = source.scope && !source.name && member(source.scope, name, canBeModule);
      if (found) return found;
    }
    return undefined;
  }

  return resolvePath(reference.scope, reference.segments, reference.canBeModule);
}
