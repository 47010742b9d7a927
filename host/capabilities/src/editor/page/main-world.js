// Monaco leaves no way from an element to its editor, and a bundled one has no global. So the host
// lists the page's objects, and this leaves each editor on its container for the engine's hook.

/**
 * @param {any[] | undefined} objects
 * @returns {object | undefined} With no objects, the prototype by which to list them.
 */
export default function link(objects) {
  if (!objects) return Object.getPrototypeOf({});
  for (const object of objects) {
    try {
      if (!('getContainerDomNode' in object && 'executeEdits' in object) || !object.getDomNode()?.isConnected) continue;
      Object.defineProperty(object.getContainerDomNode(), Symbol.for('monaco-editor'), { value: object, configurable: true });
    } catch {
      // Its class's prototype has the same methods.
    }
  }
  return undefined;
}
