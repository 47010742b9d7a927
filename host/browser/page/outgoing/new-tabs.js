// A click with a modifier key or the middle button opens a tab that the browser does not link to
// this one, and that a service worker may answer unseen. This makes it an ordinary pop-up.

export function keepOpener() {
  if (!('document' in globalThis)) return;
  const { apply } = Reflect;
  const { open } = globalThis;
  const { requestSubmit } = HTMLFormElement.prototype;

  /** @param {MouseEvent} event @param {EventTarget[]} path */
  function takeOver(event, path) {
    for (const node of path) {
      const submits = (node instanceof HTMLButtonElement || node instanceof HTMLInputElement) && /^(submit|image)$/.test(node.type);
      if (submits && node.form && event.type === 'click') {
        event.preventDefault();
        return apply(requestSubmit, node.form, [node]);
      }
      if ((node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement) && /^https?:/.test(node.href)) {
        if (node.hasAttribute('download') || node.isContentEditable) return;
        event.preventDefault();
        return apply(open, globalThis, [node.href, '_blank', node.relList.contains('noreferrer') ? 'noreferrer' : 'noopener']);
      }
    }
  }

  /** @param {MouseEvent} event */
  function watch(event) {
    const isMiddle = event.button === 1;
    const hasModifier = event.shiftKey || (navigator.platform.startsWith('Mac') ? event.metaKey : event.ctrlKey);
    if (!isMiddle && !(hasModifier && event.type === 'click')) return;
    const path = event.composedPath();
    const done = new AbortController();
    setTimeout(() => done.abort());
    // The page's own handlers come first, and any of them may be the last to get the event.
    /** @param {Event} seen */
    const last = (seen) => {
      if (seen !== event || !(event.cancelBubble || event.currentTarget === (event.bubbles ? path.at(-1) : path[0]))) return;
      done.abort();
      if (!event.defaultPrevented && event.cancelable) takeOver(event, path);
    };
    for (const node of path) node.addEventListener(event.type, last, { signal: done.signal });
  }

  addEventListener('click', watch, true);
  addEventListener('auxclick', watch, true);
}
