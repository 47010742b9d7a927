/**
 * Collapses and trims ASCII whitespace, as layout does. A no-break space stays.
 * @param {string} text
 */
export function collapseSpaces(text) {
  return text.replace(/[ \t\n\r\f]+/g, ' ').replace(/^ | $/g, '').toWellFormed();
}

/**
 * The form in which texts are compared: whitespace of every kind collapsed, invisible marks gone.
 * @param {string} text
 */
export function comparableText(text) {
  return text.replace(/[\u200b\u00ad]/g, '').replace(/\s+/g, ' ').trim().toWellFormed();
}

/** @param {string | null} text */
export function isBlankText(text) {
  return !text || !/[^\s\u200b]/.test(text);
}

/**
 * @param {string} text
 * @param {number} limit
 */
export function startOfText(text, limit) {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…`;
}
