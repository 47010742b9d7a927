// What a recording asks of a frame.

/** Leaves an event that names this frame in a trace. */
export function markTrace() {
  console.timeStamp('Recording');
}

/** @returns {Promise<number>} The time by which the document has been drawn anew. It never comes for one that is not drawn. */
export async function untilPainted() {
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  return Date.now();
}
