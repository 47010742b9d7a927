import { fetchText } from '#engine/document/fetch-text.js';
import { errorOverlays, watchForOverlays } from './overlays.js';

export default { methods: { errorOverlays, fetchText }, onDocument: watchForOverlays };
