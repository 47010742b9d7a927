// Where input leads, for a plugin's guard. The gate does not judge it.
import { DOM } from '#engine/element/dom.js';
import { flatClosest } from '#engine/element/registry.js';
import { gateFormOf, gateIsSubmitter } from './form.js';

const MAX_ADDRESS_CHARS = 4000;

/**
 * @param {Element[]} elements What the input sets off, then what gets it.
 * @returns {{ href: string, formAction: string, formMethod: string }} Each is empty if there is none.
 */
export function gateDestination(elements) {
  const link = elements.map((element) => flatClosest(element, 'a[href], area[href]')).find(Boolean);
  const href = link ? whole(DOM.attr(link, 'href') ?? '') : '';
  const submitter = elements.find(gateIsSubmitter);
  const form = submitter?.form ?? elements.map(gateFormOf).find(Boolean);
  if (!form) return { href, formAction: '', formMethod: '' };
  /** @param {string} name */
  const stated = (name) => (submitter && DOM.attr(submitter, `form${name}`)) ?? DOM.attr(form, name) ?? '';
  const method = stated('method').toUpperCase();
  return { href, formAction: whole(stated('action') || location.href), formMethod: ['POST', 'DIALOG'].includes(method) ? method : 'GET' };
}

/** @param {string} address */
function whole(address) {
  const url = URL.parse(address, document.baseURI);
  if (!url) return '';
  [url.username, url.password] = ['', ''];
  return url.href.slice(0, MAX_ADDRESS_CHARS);
}
