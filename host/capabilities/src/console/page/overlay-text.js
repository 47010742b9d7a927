// Picks the message and the place out of an error overlay's text.

const MAX_LINES = 200;
/** The host masks and then cuts. A longer line is passed over, since cutting it here could split a secret. */
const MAX_LINE_CHARS = 2000;
const MESSAGE_LINES = 3;

const STACK_LINE = /^at (?:.*? \()?(\S+?):(\d+):(\d+)\)?$/;
const CODE_LINE = /^(>?\s*\d*\s*[|│]|> |[:·]\s+\^|\^+$|[,╭][-─]\[|[`╰][-─]+$)/;
/** SWC names the start of the code that it shows, and marks the error's line in that. */
const SWC_HEADER = /^[,╭][-─]\[(.+):\d+:\d+\]$/;
const SWC_MARK = /^[:·]\s+[\^─▲]/;
const CONTROLS = /^([×✕]|\d+|\d+ ?(\/|of) ?\d+.*|ERROR|Compiled with problems:|Uncaught runtime errors:|Source|Call Stack|Next\.js .*|You may need an appropriate loader.*)$/;
const PLACES = [
  // `a.js:3:5`, `a.js 3:5`, `a.js (3:5)` and `a.ts(3,5)`.
  /((?:[A-Z]:)?[^\s'"`:[(][^\s'"`:]*\.[a-z]\w*)(?::| ?\(| )(\d+)[:,](\d+)/,
  // Babel's `a.js: Unexpected token (3:5)`.
  /([^\s'"`]+\.[a-z]\w*): .*\((\d+):(\d+)\)/,
  /([^\s'"`:[(][^\s'"`:]*\.[a-z]\w*):(\d+)/,
];
const ONLY_PLACE = /^(ERROR in )?\S+\.[a-z]\w*((:| \(| )\d+[\d:,-]*\)?( @ .*)?)?$/;

/**
 * @param {string} text
 * @returns {{ text: string, message: string, place: string, generated: [string, number, number] | null } | null}
 */
export function readProblem(text) {
  const all = text.split('\n', MAX_LINES).map((line) => line.trim()).filter(Boolean);
  if (all.length === 0) return null;
  const lines = all.filter((line) => line.length <= MAX_LINE_CHARS);
  const prose = lines.filter((line) => !line.startsWith('at '));
  const place = swcPlace(prose) ?? placeIn(prose);
  // What follows the code is a stack, advice or the next error.
  const code = prose.findIndex((line) => CODE_LINE.test(line));
  const words = (code > 0 ? prose.slice(0, code) : prose).filter((line) => ![CONTROLS, CODE_LINE, ONLY_PLACE].some((noise) => noise.test(line)));
  const frame = lines.map((line) => STACK_LINE.exec(line)).find((found) => found && !found[1].includes('node_modules'));
  return {
    text: lines.join('\n'),
    message: sentence(words.slice(0, MESSAGE_LINES), place?.replace(/(:\d+)+$/, '')),
    place: place ?? prose.find((line) => ONLY_PLACE.test(line))?.replace('ERROR in ', '') ?? '',
    generated: frame && !place ? [frame[1], Number(frame[2]), Number(frame[3])] : null,
  };
}

/**
 * Overlays repeat their message, and the file's name in it.
 * @param {string[]} lines
 * @param {string | undefined} file
 */
function sentence(lines, file) {
  const parts = lines.map((line) => (file ? line.replace(` ${file}: `, ' ') : line).replace(/:$/, ''));
  return [...new Set(parts)].filter((part) => !parts.some((other) => other !== part && other.endsWith(part))).join(': ');
}

/** @param {string[]} lines */
function swcPlace(lines) {
  const file = lines.map((line) => SWC_HEADER.exec(line)).find(Boolean)?.[1];
  const line = /^\d+/.exec(lines[lines.findIndex((each) => SWC_MARK.test(each)) - 1] ?? '')?.[0];
  return file && (line ? `${file}:${line}` : file);
}

/** @param {string[]} lines */
function placeIn(lines) {
  // A line that is only a place is the overlay's own word for it.
  const ordered = [...lines.filter((line) => ONLY_PLACE.test(line)), ...lines.filter((line) => !line.includes('://'))];
  for (const pattern of PLACES) {
    const found = ordered.slice(0, 20).map((line) => pattern.exec(line.split(/\s+/).filter((word) => word.length < 300).join(' '))).find(Boolean);
    if (found) return found.slice(1).join(':').replace(/^\.\//, '');
  }
  return null;
}
