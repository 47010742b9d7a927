// What the host calls to follow an action and to wait for it.
import { changed, nextFrame, settle } from './settle.js';
import { beginAction, endAction } from './watch.js';

export default { beginAction, changed, endAction, nextFrame, settle };
