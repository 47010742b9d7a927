// Slow interactions and long tasks, with the scripts that ran in them.
import { address, mention, whole } from '../dom.js';
import { buffered, endOf } from './entries.js';

/** @typedef {import('./entries.js').ScriptTiming} ScriptTiming */

const LONG_TASK_MS = 50;
const LONG_LAYOUT_MS = 100;
const MAX_INTERACTIONS = 20;
/** How many entries of each type the browser keeps. */
const KEPT = { events: 150, frames: 200 };
/** INP passes over the worst interaction in each so many. */
const INTERACTIONS_PER_OUTLIER = 50;
/** The browser's times are coarse. */
const SLACK_MS = 2;

export function mainThread() {
  const frames = buffered('long-animation-frame');
  // Only the page's own world is attributed, which leaves out the work of snapshots and audits.
  const scripts = frames.flatMap((frame) => frame.scripts).filter(({ windowAttribution }) => windowAttribution === 'self');
  const slow = buffered('event');
  const [first] = buffered('first-input');
  const byInteraction = Map.groupBy(slow.filter(({ interactionId }) => interactionId), ({ interactionId }) => interactionId);
  const interactions = [...byInteraction.values()].map((events) => interaction(events, scripts)).sort((a, b) => b.ms - a.ms);
  const outliers = Math.floor((Reflect.get(performance, 'interactionCount') ?? 0) / INTERACTIONS_PER_OUTLIER);
  const listed = interactions.slice(0, MAX_INTERACTIONS);
  const claimed = new Set(listed.map(({ script }) => script));

  return {
    hadInput: first !== undefined || interactions.length > 0,
    inp: interactions[outliers]?.ms ?? null,
    interactions: listed.map((each) => ({ ...each, script: each.script && task(each.script) })),
    tasks: scripts.filter((script) => busyTime(script) >= LONG_TASK_MS && !claimed.has(script)).map(task).sort((a, b) => b.ms - a.ms),
    layouts: frames.map((frame) => (frame.styleAndLayoutStart ? endOf(frame) - frame.styleAndLayoutStart : 0)).filter((ms) => ms >= LONG_LAYOUT_MS),
    isFull: frames.length >= KEPT.frames || slow.length >= KEPT.events,
  };
}

/**
 * @param {import('./entries.js').EventTiming[]} events Those of one click or key press.
 * @param {ScriptTiming[]} scripts
 */
function interaction(events, scripts) {
  const handling = (/** @type {PerformanceEventTiming} */ event) => event.processingEnd - event.processingStart;
  const [busiest] = events.toSorted((a, b) => handling(b) - handling(a));
  const main = handling(busiest) >= LONG_TASK_MS ? busiest : (events.find(({ name }) => name === 'click') ?? busiest);
  const [longest] = events.toSorted((a, b) => b.duration - a.duration);
  const during = scripts.filter((script) => endOf(script) > longest.startTime + SLACK_MS && script.startTime < endOf(longest) - SLACK_MS);
  const [script] = during.filter((each) => busyTime(each) >= LONG_TASK_MS).sort((a, b) => busyTime(b) - busyTime(a));
  const target = [main, ...events].find((event) => event.target instanceof Element)?.target;
  const began = Math.min(...events.map((event) => event.processingStart));
  return {
    event: main.name,
    ms: longest.duration,
    at: target instanceof Element ? mention(target) : null,
    delay: began - longest.startTime,
    handling: events.reduce((sum, event) => sum + handling(event), 0),
    script: script ?? null,
    hasWaited: script !== undefined && endOf(script) <= began + SLACK_MS,
  };
}

/** @param {ScriptTiming} script Less the time for which a dialog was open. */
const busyTime = (script) => script.duration - script.pauseDuration;

/** @param {ScriptTiming} script */
function task(script) {
  return {
    start: script.startTime,
    ms: busyTime(script),
    layout: script.forcedStyleAndLayoutDuration,
    kind: script.invokerType,
    invoker: whole(script.invoker),
    url: address(script.sourceURL),
    function: whole(script.sourceFunctionName),
    offset: script.sourceCharPosition < 0 ? null : script.sourceCharPosition,
  };
}
