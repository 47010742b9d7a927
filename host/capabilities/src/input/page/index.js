import { afterInput } from '#engine/document/watch.js';
import { aimAgain, aimAtCover, aimPointer, awaitLift } from './aim.js';
import { aimDrop } from './drop.js';
import files from './files.js';
import { disarm, unwatchInput, watchInput } from './guard.js';
import { dragOutcome, watchDrag } from './outcome.js';
import { describePath, nodeOnPath } from './path.js';
import { inspectFor } from './receiver.js';
import typing from './typing.js';
import { aimWheel, awaitScroll, bringIntoView, inspectForWheel, wheelOutcome } from './wheel.js';

export default {
  methods: {
    aimAgain, aimAtCover, aimDrop, aimPointer, awaitLift, describePath, dragOutcome, inspectFor, watchDrag,
    aimWheel, awaitScroll, bringIntoView, inspectForWheel, wheelOutcome,
    ...files.methods,
    ...typing.methods,
  },
  nodeFunctions: { nodeOnPath, ...files.nodeFunctions, ...typing.nodeFunctions },
  onDocument() {
    unwatchInput();
    watchInput();
    afterInput.add(disarm);
    files.onDocument();
    typing.onDocument();
  },
};
