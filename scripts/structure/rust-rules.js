// The rules for Rust. Each returns a description of every place where a crate breaks it.

import { describeCycles } from './cycles.js';
import { resolve } from './rust-paths.js';

/** @import { Crate, Reference, Scope } from './rust-modules.js' */

const FETCH_OWNER = 'host/browser/src/network/fetch';
/** A method or event of the domain, or its prefix: as a whole string, or quoted inside one. */
const FETCH_METHOD = /(^|")Fetch\.\w*("|$)/;

/**
 * In each directory, the child modules are the nodes. What the directory's own file defines is no
 * node, so its children may use it.
 * @param {Crate} crate
 */
export function folderCycles(crate) {
  const edges = crate.references.flatMap((reference) => {
    const source = reference.scope.ancestry;
    const target = resolve(reference, { toDefinition: false }).scope?.ancestry ?? [];
    const fork = source.findIndex((module, depth) => module !== target[depth]);
    if (fork < 0 || !target[fork]) return [];
    const { location, segments } = reference;
    return { from: nodeName(source[fork]), to: nodeName(target[fork]), location, text: segments.join('::') };
  });
  return describeCycles(edges);
}

/** @param {Scope} module */
const nodeName = (module) => (module.isFolder ? `${module.directory}/` : module.file);

/** @param {Crate} crate */
export function splitImpls(crate) {
  /** @type {{ scope: Scope, name: string, locations: Map<string, string> }[]} */
  const types = [];
  for (const impl of crate.impls) {
    const target = resolve(impl, { toDefinition: true });
    // Only a crate's own types have inherent blocks, so a name that is not found came from a macro.
    const { scope = impl.scope.module, name = impl.segments.join('::') } = target;
    const type = types.find((other) => other.scope === scope && other.name === name);
    if (type) type.locations.set(impl.scope.file, impl.location);
    else types.push({ scope, name, locations: new Map([[impl.scope.file, impl.location]]) });
  }
  return types
    .filter(({ locations }) => locations.size > 1)
    .map(({ scope, name, locations }) =>
      list(`${name} (${scope.file}) has inherent impl blocks in ${locations.size} files:`, locations.values()),
    );
}

/** @param {Crate} crate */
export function fetchOutsideOwner(crate) {
  const uses = [...crate.references.filter(namesFetch), ...crate.strings.filter(({ text }) => FETCH_METHOD.test(text))];
  const locations = uses
    .filter(({ scope: { file } }) => file !== `${FETCH_OWNER}.rs` && !file.startsWith(`${FETCH_OWNER}/`))
    .map(({ location }) => location);
  if (locations.length === 0) return [];
  return [list(`CDP's Fetch domain is used outside ${FETCH_OWNER}:`, new Set(locations))];
}

/** @param {Reference} reference */
function namesFetch(reference) {
  const { external } = resolve(reference, { toDefinition: true });
  if (!external) return false;
  // What a glob imports from another crate is not known, so each is taken as a possible prefix.
  const globs = [reference.scope, reference.scope.module].flatMap(({ globs }) => globs);
  const prefixes = external.length > 1 ? [[], ...globs] : [[]];
  return prefixes.some((prefix) => /\bbrowser_protocol::fetch\b/.test([...prefix, ...external].join('::')));
}

/**
 * @param {string} heading
 * @param {Iterable<string>} lines
 */
const list = (heading, lines) => [heading, ...lines].join('\n  ');
