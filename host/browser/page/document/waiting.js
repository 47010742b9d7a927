// What the host calls to follow an action and to wait for it.
import { otherChanges } from './changes.js';
import { askHooks } from './hints.js';
import { isBlank } from './readiness.js';
import { changed, nextFrame, settle, untilReady } from './settle.js';
import { beginAction, endAction } from './watch.js';

const readiness = () => ({ isBlank: isBlank(), hasTimer: askHooks('timer'), hasFailed: askHooks('failed') });

export default { beginAction, changed, endAction, nextFrame, otherChanges, readiness, settle, untilReady };
