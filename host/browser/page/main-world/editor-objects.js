// Monaco and xterm.js leave no way from an element to their objects, and once bundled they have no
// global. So the objects are caught as they are made. That takes wrapping functions that every
// page uses, which is put off until a rare call shows that the library is there.
import { wrap } from '../wrap.js';

/** @type {WeakMap<Node, any>} By the container of each. */
export const monacoEditors = new WeakMap();
/** @type {WeakMap<Node, any>} By each terminal's root: its selection service, which holds the others. */
export const terminalServices = new WeakMap();

const { apply } = Reflect;

export function catchEditorObjects() {
  let hasMonaco = false;
  wrap(Reflect.get(globalThis, 'TrustedTypePolicyFactory')?.prototype, 'createPolicy', (original, self, args) => {
    if (args[0] === 'editorViewLayer' && !hasMonaco) {
      hasMonaco = true;
      catchMonacoEditors();
    }
    return apply(original, self, args);
  });
  // A terminal starts to watch the screen's resolution as it opens, before it lists its services.
  wrap(globalThis, 'matchMedia', (original, self, args) => {
    if (typeof args[0] === 'string' && args[0].startsWith('screen and (resolution:')) catchTerminalServices();
    return apply(original, self, args);
  });
}

/** Monaco makes its objects with `Reflect.construct`, and passes an editor first to each of its parts. */
function catchMonacoEditors() {
  wrap(Reflect, 'construct', (original, self, args) => {
    const made = apply(original, self, args);
    try {
      for (const each of [made, args[1][0]]) {
        if (each instanceof Object && 'executeEdits' in each && each.getContainerDomNode()) monacoEditors.set(each.getContainerDomNode(), each);
      }
    } catch {
      // Something else has a method of that name.
    }
    return made;
  });
}

let isCatchingServices = false;

/** Only until the running script ends. */
function catchTerminalServices() {
  if (isCatchingServices) return;
  isCatchingServices = true;
  const { set } = Map.prototype;
  wrap(Map.prototype, 'set', (original, self, args) => {
    const [id, service] = args;
    if (typeof id === 'function' && service?._bufferService && service._element instanceof Element) terminalServices.set(service._element, service);
    return apply(original, self, args);
  });
  queueMicrotask(() => {
    Map.prototype.set = set;
    isCatchingServices = false;
  });
}
