// Which of a page's values are left out of its HTML. The host masks the secrets that it knows.
import { DOM } from '#engine/element/dom.js';
import { allElements, isPassword } from '#engine/element/registry.js';
import { secretsIn, shownText } from '#engine/element/secrets.js';

const HIDDEN = '[hidden]';
const PASSWORD = '[password]';
const SECRET_NAME = /csrf|xsrf|secret|passw(or)?d$|api[-_]?key|nonce/i;
/** Design systems have tokens too, so under these names a value must also look like a credential. */
const TOKEN_NAME = /token|authorization|credential/i;
/** As in `hx-headers`, a URL or an inline script. */
const NAMED_TOKEN = /(?:csrf|xsrf|authenticity_token|verificationtoken)[\w-]*\\?["']?\s*[:=]\s*(?:\\?["']([\w+/=.:-]{8,})|([\w%-]{16,})(?=[&#]|$))/gi;
const TYPED_INPUTS = /^(text|search|url|tel|email|number)$/;
const MAX_COPIED_VALUES = 500;
const MAX_COPIED_CHARS = 2000;

/**
 * @param {Element} element
 * @param {string} text Its value, or its text.
 * @returns {string} That text, or the label that stands for it.
 */
export function shownContent(element, text) {
  if (text === '') return text;
  if (isPassword(element)) return PASSWORD;
  return isHiddenField(element) ? HIDDEN : shownText(element, text);
}

/** @param {Element} element Whether its children are a value that may have to be left out. */
export function holdsValue(element) {
  return element instanceof HTMLTextAreaElement || secretsIn(element).length > 0;
}

/** @param {Element} element */
function isHiddenField(element) {
  if (element instanceof HTMLInputElement && element.type === 'hidden') return true;
  const isTyped = element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && TYPED_INPUTS.test(element.type));
  return isTyped && !DOM.rendered(element, { visibilityProperty: true });
}

/**
 * @param {Element} element
 * @returns {Attr[]}
 */
function attributesOf(element) {
  return DOM.hasAny(element) ? [...Reflect.get(Element.prototype, 'attributes', element)] : [];
}

/**
 * @param {Element} element
 * @param {Attr} attribute
 */
function shownAttribute(element, { name, value }) {
  if (value === '') return value;
  if (name === 'value') return shownContent(element, value);
  // Some pages copy what is typed into another attribute of the field.
  if (element instanceof HTMLInputElement && value === element.value && /^data-|value/.test(name)) return shownContent(element, value);
  if (name === 'content' && element instanceof HTMLMetaElement) {
    const label = `${element.name} ${element.httpEquiv} ${element.id} ${DOM.attr(element, 'property')}`;
    return label.split(' ').some((word) => SECRET_NAME.test(word) || TOKEN_NAME.test(word)) ? HIDDEN : value;
  }
  const isCredential = SECRET_NAME.test(name) ? !/^(true|false)$/.test(value) : TOKEN_NAME.test(name) && (value.length >= 20 || (value.length >= 8 && /\d/.test(value)));
  return isCredential ? HIDDEN : value;
}

/**
 * Nothing is cut here, since the host could not recognize a part of a secret.
 * @param {Element} element
 * @returns {[string, string][]}
 */
export function shownAttributes(element) {
  return attributesOf(element).map((attribute) => [attribute.name.toWellFormed(), shownAttribute(element, attribute).toWellFormed()]);
}

/**
 * A short word, a number or a path is in the page for other reasons too, where hiding it would give it away.
 * @param {string} value
 * @param {string} label
 * @param {boolean} isNamedSecret
 */
function isDistinctive(value, label, isNamedSecret) {
  if (label === PASSWORD) return value.length > 8 || (value.length > 4 && !/^(\d+|[A-Z]?[a-z]+|[A-Z]+)$/.test(value));
  if (/\s|^[/#.]|^https?:/.test(value)) return false;
  return isNamedSecret ? value.length >= 8 && (value.length >= 20 || !/^[a-z_-]+$/.test(value)) : value.length >= 16 && /\d/.test(value) && /[a-z]/i.test(value);
}

/** @returns {[string, string][]} The values whose copies are left out too, wherever they are, each with its label. */
export function concealedValues() {
  /** @type {Map<string, string>} */
  const found = new Map();
  const add = (/** @type {string} */ value, /** @type {string} */ label, /** @type {boolean} */ isNamedSecret) => {
    if (label === value || value.length > MAX_COPIED_CHARS || !isDistinctive(value, label, isNamedSecret)) return;
    for (const form of [value.toWellFormed(), encodeURIComponent(value.toWellFormed())]) if (found.get(form) !== PASSWORD) found.set(form, label);
  };
  const addNamed = (/** @type {string} */ text) => {
    for (const [, quoted, inUrl] of text.matchAll(NAMED_TOKEN)) add(quoted ?? inUrl, HIDDEN, true);
  };
  for (const element of allElements(document)) {
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const isNamedSecret = !isField || SECRET_NAME.test(element.name) || TOKEN_NAME.test(element.name);
    if (isField) add(element.value, shownContent(element, element.value), isNamedSecret);
    if (element instanceof HTMLScriptElement) addNamed(element.text);
    for (const attribute of attributesOf(element)) {
      add(attribute.value, shownAttribute(element, attribute), isNamedSecret);
      addNamed(attribute.value);
    }
  }
  const passwordsFirst = [...found].sort(([, a], [, b]) => Number(b === PASSWORD) - Number(a === PASSWORD));
  return passwordsFirst.slice(0, MAX_COPIED_VALUES);
}

/**
 * @param {string[]} names Of attributes, in lower case.
 * @returns {string[][]} For each, its values in this document as they would be shown.
 */
export function attributeValues(names) {
  const values = names.map(() => new Set());
  for (const element of allElements(document)) {
    for (const attribute of attributesOf(element)) values[names.indexOf(attribute.localName.toLowerCase())]?.add(shownAttribute(element, attribute).toWellFormed());
  }
  return values.map((each) => [...each]);
}
