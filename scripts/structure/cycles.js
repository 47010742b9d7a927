// Finds cycles among imports.

/**
 * An import of `to` by `from`. The name of a folder ends in a slash.
 * @typedef {{ from: string, to: string, location: string, text: string }} Edge
 */

/**
 * Describes the shortest cycle through each folder that is on one, with an import for each step.
 * @param {Edge[]} edges
 * @returns {string[]}
 */
export function describeCycles(edges) {
  /** @type {Map<string, Edge[]>} */
  const outgoing = new Map();
  for (const edge of edges) {
    if (edge.from !== edge.to) outgoing.set(edge.from, [...(outgoing.get(edge.from) ?? []), edge]);
  }

  /** @type {Map<string, string>} */
  const descriptions = new Map();
  for (const folder of [...outgoing.keys()].filter((name) => name.endsWith('/')).sort()) {
    const cycle = shortestCycle(outgoing, folder);
    if (!cycle) continue;
    const names = cycle.map(({ from }) => from);
    const key = names.toSorted().join();
    const steps = cycle.map(({ location, text }) => `\n  ${location}: ${text}`).join('');
    if (!descriptions.has(key)) descriptions.set(key, `Import cycle: ${[...names, folder].join(' -> ')}${steps}`);
  }
  return [...descriptions.values()];
}

/**
 * @param {Map<string, Edge[]>} outgoing
 * @param {string} start
 * @returns {Edge[] | undefined}
 */
function shortestCycle(outgoing, start) {
  // A map is iterated in the order of insertion, so it is also the queue of this breadth-first search.
  /** @type {Map<string, Edge[]>} */
  const routes = new Map([[start, []]]);
  for (const [name, route] of routes) {
    for (const edge of outgoing.get(name) ?? []) {
      if (edge.to === start) return [...route, edge];
      if (!routes.has(edge.to)) routes.set(edge.to, [...route, edge]);
    }
  }
  return undefined;
}
