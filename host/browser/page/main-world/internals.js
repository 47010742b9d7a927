// Answers for a custom element's `ElementInternals`, which only the page's own world can reach.
import { wrap } from '../wrap.js';

const PROPERTIES = `role ariaLabel ariaChecked ariaPressed ariaExpanded ariaSelected ariaCurrent ariaDisabled ariaHidden ariaModal
  ariaLive ariaLevel ariaReadOnly ariaRequired ariaMultiSelectable ariaInvalid ariaPlaceholder ariaValueNow ariaValueText
  ariaValueMin ariaValueMax ariaRowCount ariaColCount ariaRowIndex ariaSetSize`.split(/\s+/);

/** @param {string} channel */
export function hookInternals(channel) {
  // All is taken before the page's scripts run, so that none of them runs while the page is being read.
  const { apply } = Reflect;
  const { stringify } = JSON;
  const { addEventListener: listen, dispatchEvent: send } = EventTarget.prototype;
  const Answer = CustomEvent;
  /** @type {(owner: object, name: string) => Function | undefined} */
  const getter = (owner, name) => Object.getOwnPropertyDescriptor(owner, name)?.get;
  const textOf = getter(Node.prototype, 'textContent');
  const labelsOf = getter(ElementInternals.prototype, 'ariaLabelledByElements');
  const attributes = PROPERTIES.map((name) => ({ name: name.replace('aria', 'aria-').toLowerCase(), get: getter(ElementInternals.prototype, name) }));

  /**
   * @param {ElementInternals} internals
   * @returns {string} JSON, by the name of the attribute that each property stands for.
   */
  function describe(internals) {
    /** @type {Record<string, string>} */
    const stated = { __proto__: /** @type {any} */ (null) };
    for (let at = 0; at < attributes.length; at++) {
      const { name, get } = attributes[at];
      const value = get && apply(get, internals, []);
      if (value) stated[name] = value;
    }
    const labels = (labelsOf && apply(labelsOf, internals, [])) ?? [];
    let label = '';
    for (let at = 0; textOf && at < labels.length; at++) label += ` ${apply(textOf, labels[at], [])}`;
    if (label) stated['aria-label'] = label;
    return stringify(stated);
  }

  wrap(HTMLElement.prototype, 'attachInternals', (original, element, args) => {
    const internals = apply(original, element, args);
    const answer = () => apply(send, globalThis, [new Answer(`${channel}-internals`, { detail: describe(internals) })]);
    apply(listen, element, [`${channel}-ask-internals`, answer]);
    return internals;
  });
}
