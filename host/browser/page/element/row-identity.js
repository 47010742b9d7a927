// Whether a row that reads differently is the same item, changed, or another item in the same node.

/** @typedef {import('./row-reading.js').RowReading} RowReading */

/** @typedef {{ before: RowReading, peers: Peers, now: RowReading, engaged: boolean }} RowChange */

/** @param {string} text What stays of it when a count or a time in it changes. */
function stemOf(text) {
  return text.replace(/[^\p{L}]+/gu, '');
}

/** @param {string} text Less its percentages, sizes, times and prices. */
function withoutAmounts(text) {
  return text.replace(/\p{Sc}\s?[\d.,]+|(\d+:)+\d+|\(\d+\)|[\d.,]+\s?(%|\p{Sc}|([kmgt]i?b|m?s|sec|second|m|min|minute|h|hour|day)s?\b)/giu, '');
}

/** @param {string} text */
function numberIn(text) {
  return Number(text.replace(/\D/g, ''));
}

/**
 * Whether two texts are the sides of a toggle, as "Show more" and "Show less" or "Mute" and "Unmute" are.
 * @param {string} before
 * @param {string} now
 */
function isFlipped(before, now) {
  const [a, b] = [before.toLowerCase(), now.toLowerCase()];
  const sides = /\b(more|less|fewer|all|show|hide|on|off|expand|collapse|open|close|start|stop|play|pause|enable|disable)\b/g;
  return !/\d/.test(a + b) && (a === `un${b}` || b === `un${a}` || a.replace(sides, '') === b.replace(sides, ''));
}

/** The rows of one list, as they were read together. */
export class Peers {
  /** @type {{ texts: Map<string, number>, stems: Map<string, number> } | null} In how many rows each is. */
  #counts = null;
  /** @type {boolean | null} */
  #isList = null;

  /** @param {RowReading[]} readings */
  constructor(readings) {
    this.readings = readings;
  }

  /** Most lists never change, and so are never counted. */
  get counts() {
    if (this.#counts) return this.#counts;
    const counts = { texts: new Map(), stems: new Map() };
    for (const { texts, labels } of this.readings) {
      const all = [...texts, ...labels];
      for (const text of new Set(all)) counts.texts.set(text, (counts.texts.get(text) ?? 0) + 1);
      for (const stem of new Set(all.map(stemOf))) counts.stems.set(stem, (counts.stems.get(stem) ?? 0) + 1);
    }
    return (this.#counts = counts);
  }

  /** Whether most rows can be told apart. Among ten "Play" buttons, the one "Pause" is a state and no name. */
  get isList() {
    return (this.#isList ??= this.readings.filter((reading) => this.marksOf(reading).texts.length > 0).length * 2 > this.readings.length);
  }

  /**
   * @param {RowReading} reading
   * @returns {{ texts: string[], areLabels: boolean }} The texts that no other row has.
   */
  marksOf({ texts, labels }) {
    const isOwn = (/** @type {string} */ text) => this.counts.texts.get(text) === 1;
    const own = texts.filter(isOwn);
    return own.length > 0 ? { texts: own, areLabels: false } : { texts: labels.filter(isOwn), areLabels: true };
  }

  /**
   * Whether it is one of "Ticket 11", "Ticket 12" and so on, where the number names the row. In "Inbox (3)" it does not.
   * @param {string} text
   */
  isInSeries(text) {
    // A filter may have left one of them.
    if (this.readings.length === 1) return /^[\p{L} ]+[ #-]+\d{2,}$/u.test(text);
    return (this.counts.stems.get(stemOf(text)) ?? 0) > 1;
  }

  /**
   * Whether the rows of a text's series count up one by one, as no set of counters would.
   * @param {string} text
   */
  areNumbered(text) {
    const numbers = [...this.counts.texts.keys()].filter((other) => stemOf(other) === stemOf(text)).map(numberIn);
    return numbers.length > 2 && numbers.sort((a, b) => a - b).every((number, at) => number === numbers[0] + at);
  }
}

/**
 * @param {RowChange} change
 * @returns {{ title: string, areLabels: boolean, keptFirst: boolean, keptMost: boolean } | null} Null if nothing told it from the others.
 */
function compare({ before, peers, now }) {
  const { texts, areLabels } = peers.marksOf(before);
  if (texts.length === 0 || !peers.isList) return null;
  const shown = [...now.texts, ...now.labels];
  /** @param {string} text */
  const isKept = (text) => {
    const form = !peers.isInSeries(text) ? stemOf : /\d/.test(withoutAmounts(text)) ? withoutAmounts : String;
    return shown.some((other) => form(other) === form(text));
  };
  // A bare number beside words is a rank, a price or a time.
  const worded = texts.filter((text) => stemOf(text) !== '');
  const telling = worded.length > 0 ? worded : texts;
  return { title: telling[0], areLabels, keptFirst: isKept(texts[0]) && isKept(telling[0]), keptMost: isKept(telling[0]) || telling.filter(isKept).length * 2 >= telling.length };
}

/**
 * @param {RowChange[]} changes Of the rows of one list that read differently.
 * @param {Peers} current That list as it is now.
 * @returns {boolean[]} Whether each is now another item.
 */
export function findReused(changes, current) {
  const compared = changes.map(compare);
  const replaced = compared.filter((outcome) => outcome && !outcome.keptMost).length;
  return changes.map(({ before, peers, now, engaged }, at) => {
    const outcome = compared[at];
    const moved = before.place !== now.place;
    if (before.key !== now.key && before.key !== '' && now.key !== '' && !outcome?.keptFirst) return true;
    if (!outcome) return moved && now.texts.join() !== before.texts.join();
    const { title, areLabels, keptFirst, keptMost } = outcome;
    if (keptFirst) return false;
    const inSeries = peers.isInSeries(title);
    // One click may flip two buttons of a toolbar.
    const wholesale = areLabels && !inSeries ? replaced >= 3 && replaced * 2 > peers.readings.length : replaced >= 2;
    if (moved || wholesale) return true;
    if (keptMost) return false;

    const newMarks = current.marksOf(now).texts.filter((text) => ![...before.texts, ...before.labels].includes(text));
    const tookPeersPlace = current.counts.texts.has(title) || newMarks.some((text) => peers.counts.texts.get(text) === 1);
    const successor = inSeries && stemOf(title) !== '' ? newMarks.find((text) => stemOf(text) === stemOf(title)) : undefined;
    if (tookPeersPlace) return !(engaged && areLabels);
    if (successor === undefined) return !(engaged || areLabels || newMarks.some((text) => isFlipped(title, text)));
    // A count goes in small steps, or in any while it is being clicked. The number of an item jumps.
    const step = Math.abs(numberIn(successor) - numberIn(title));
    return step > 1 && (!engaged || (step > 3 && peers.areNumbered(title)));
  });
}
