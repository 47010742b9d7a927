// The browser's performance entries, with the types that TypeScript's library lacks.

/**
 * @typedef {PerformanceResourceTiming & { renderBlockingStatus: string }} Resource
 * @typedef {{ node: Node | null, previousRect: DOMRectReadOnly, currentRect: DOMRectReadOnly }} ShiftSource
 * @typedef {PerformanceEntry & { value: number, hadRecentInput: boolean, sources: ShiftSource[] }} Shift
 * @typedef {PerformanceEventTiming & { interactionId: number }} EventTiming
 * @typedef {PerformanceEntry & { invoker: string, invokerType: string, sourceURL: string, sourceFunctionName: string,
 *   sourceCharPosition: number, forcedStyleAndLayoutDuration: number, pauseDuration: number, windowAttribution: string }} ScriptTiming
 * @typedef {PerformanceEntry & { scripts: ScriptTiming[], styleAndLayoutStart: number }} LongFrame
 * @typedef {{ 'largest-contentful-paint': LargestContentfulPaint, 'layout-shift': Shift, event: EventTiming,
 *   'first-input': EventTiming, 'long-animation-frame': LongFrame, resource: Resource }} Entries
 */

/**
 * @template {keyof Entries} Type
 * @param {Type} type
 * @returns {Entries[Type][]} Those that the browser has kept since the document began.
 */
export function buffered(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return /** @type {Entries[Type][]} */ (entries);
}

export const resources = () => buffered('resource');

/** @param {PerformanceEntry} entry */
export const endOf = (entry) => entry.startTime + entry.duration;
