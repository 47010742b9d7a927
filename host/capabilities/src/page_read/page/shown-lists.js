// Picks out, during a walk, the elements that may be lists with refs in their rows.
import { noteLists, noteShown, wasList } from '#engine/element/reuse.js';
import { ROW_ROLES, ROW_TAGS } from '#engine/element/row-reading.js';

/** Each child is one sign of a list, one with a ref is two, and one with the tag or a role of a row is enough. */
const ENOUGH_SIGNS = 4;

export class ShownLists {
  /** @type {Element[]} */
  lists = [];
  /** @type {Element[]} One item of each list that takes its items' clicks. */
  items = [];

  /** @param {import('./visit.js').Visit} visit One whose row is closed. */
  leave(visit) {
    const { element, tag, draft, parent, holdsRefs } = visit;
    if (holdsRefs && tag !== 'tr' && (visit.rowSigns >= ENOUGH_SIGNS || wasList(element))) this.lists.push(element);
    // Such items have only now become controls.
    const item = draft && visit.cues !== 0 && draft.children.flatMap((child) => (child.role === 'rowgroup' ? child.children : child)).findLast(({ control }) => control);
    if (item) this.items.push(item.element);
    if (!parent) return;
    const hasRef = holdsRefs || draft?.control;
    parent.rowSigns += ROW_TAGS.has(tag) || (draft && ROW_ROLES.has(draft.role)) ? ENOUGH_SIGNS : hasRef ? 2 : 1;
    if (hasRef) parent.holdsRefs = true;
  }

  /** @param {Element} root It may itself lie in a row. */
  record(root) {
    noteLists(this.lists);
    noteShown([root, ...this.items]);
  }
}
