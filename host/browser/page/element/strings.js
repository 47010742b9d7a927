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

/**
 * Also drops what only shapes a text, such as direction marks and joiners, and composes accents. It is for matching, never for showing.
 * @param {string} text
 */
export function plainForm(text) {
  return /[^\0-\x7f]/.test(text) ? text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').normalize() : text;
}

/**
 * The form in which a page's text is matched with what a caller wrote.
 * @param {string} text
 */
export function matchableText(text) {
  return comparableText(plainForm(text));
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

/**
 * The start of a page's text, less a word that the cut would split. The host masks a secret only if it is whole.
 * @param {string} text
 * @param {number} limit
 */
export function firstWords(text, limit) {
  const isSplit = /^[!-~]{2}$/.test(text.slice(limit - 1, limit + 1));
  return isSplit ? `${text.slice(0, limit).replace(/(?<![!-~])[!-~]+$/, '')}…` : startOfText(text, limit);
}
