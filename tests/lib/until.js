import { setTimeout as pause } from 'node:timers/promises';

/**
 * Returns the first truthy value of `check`. The deadline only turns a hang into a failure.
 * `what` ends the sentence "Gave up waiting for …", and may be a function.
 */
export async function until(check, what = String(check), deadline = 60_000) {
  const end = Date.now() + deadline;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > end) throw new Error(`Gave up waiting for ${typeof what === 'function' ? what() : what}`);
    await pause(15);
  }
}
