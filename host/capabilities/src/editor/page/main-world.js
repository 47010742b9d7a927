// Monaco and xterm.js leave no way from an element to their object, and once bundled they have no
// global. So the host lists the page's objects, and this leaves each on its element for the engine's hook.

/**
 * @param {any[] | undefined} objects
 * @returns {object | undefined} With no objects, the prototype by which to list them.
 */
export default function link(objects) {
  if (!objects) return Object.getPrototypeOf({});
  for (const object of objects) {
    try {
      if ('getContainerDomNode' in object && 'executeEdits' in object) {
        if (object.getDomNode()?.isConnected) leave(object, object.getContainerDomNode(), 'monaco-editor');
      } else if ('loadAddon' in object && object.buffer.active) {
        leave(object, object.element, 'xterm');
      }
    } catch {
      // Its class's prototype has the same methods.
    }
  }
  return undefined;
}

/**
 * @param {object} value
 * @param {Element} element
 * @param {string} library
 */
function leave(value, element, library) {
  Object.defineProperty(element, Symbol.for(library), { value, configurable: true });
}
