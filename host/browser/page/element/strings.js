/**
 * Collapses and trims ASCII whitespace, as layout does. A no-break space stays.
 * @param {string} text
 */
export function collapseSpaces(text) {
  return text.replace(/[ \t\n\r\f]+/g, ' ').replace(/^ | $/g, '').toWellFormed();
}

/**
 * Drops what a caller cannot be asked to repeat: soft breaks, and the characters that results leave out.
 * @param {string} text
 */
export function withoutInvisible(text) {
  return text.replace(/\p{Default_Ignorable_Code_Point}{3,}|[\u200b\u00ad\u{e0000}-\u{e007f}]/gu, '');
}

/**
 * The form in which texts are compared: whitespace of every kind collapsed, invisible marks gone.
 * @param {string} text
 */
export function comparableText(text) {
  return withoutInvisible(text).replace(/\s+/g, ' ').trim().toWellFormed();
}

/** @param {string | null} text */
export function isBlankText(text) {
  return !text || !/[^\s\u200b\u{e0000}-\u{e007f}]/u.test(text);
}

/**
 * @param {string} text
 * @param {number} limit
 */
export function startOfText(text, limit) {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…`;
}
