// Follows files that are dragged in from outside the page.
import { onHint } from '#engine/document/hints.js';
import { post } from '#engine/document/post.js';
import { beginAction } from '#engine/document/watch.js';
import { isTextField } from '#engine/element/fields.js';
import { noteDropped } from './arrival.js';

/** @type {{ listening: AbortController, over: DragEvent | null, isEditable: boolean, isDropped: boolean } | null} */
let carried = null;

export function watchFileDrops() {
  onHint('files-read', (how) => {
    if (!carried?.isDropped) return;
    post('files-read');
    if (how === 'entries') post('folders-read');
  });
}

/** @param {import('./arrival.js').ExpectedFile[]} expected */
export function expectDrop(expected) {
  forgetDrop();
  beginAction();
  /** @type {NonNullable<typeof carried>} */
  const drag = (carried = { listening: new AbortController(), over: null, isEditable: false, isDropped: false });
  const { signal } = drag.listening;
  addEventListener('dragover', (event) => {
    const [target] = event.composedPath();
    if (event.isTrusted) [drag.over, drag.isEditable] = [event, target instanceof Element && isTextField(target)];
  }, { capture: true, signal });
  addEventListener('drop', (event) => {
    if (!event.isTrusted) return;
    drag.isDropped = true;
    noteDropped([...(event.dataTransfer?.files ?? [])], expected);
    // The browser opens a dropped file unless the event is cancelled. Editors ignore an event
    // that is cancelled already, so that is left until the page has had its turn.
    for (const node of event.composedPath()) {
      for (const capture of [true, false]) {
        node.addEventListener('drop', () => {
          if (event.cancelBubble || (node === window && !capture)) event.preventDefault();
        }, { capture, signal });
      }
    }
  }, { capture: true, signal });
}

/** Whether the page would take the files where they last were. */
export function acceptsDrop() {
  if (!carried?.over) return false;
  const { over, isEditable } = carried;
  carried.over = null;
  return over.defaultPrevented ? over.dataTransfer?.dropEffect !== 'none' : isEditable;
}

export function forgetDrop() {
  carried?.listening.abort();
  carried = null;
}
