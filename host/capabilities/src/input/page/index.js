import { afterInput } from '#engine/document/watch.js';
import { aimPointer } from './aim.js';
import { aimDrop } from './drop.js';
import { disarm, unwatchInput, watchInput } from './guard.js';
import { inspectFor } from './receiver.js';
import typing from './typing.js';
import { aimUpload, fileInput, holdChooser } from './upload.js';
import { aimWheel, awaitScroll, bringIntoView, inspectForWheel, wheelOutcome } from './wheel.js';

export default {
  methods: {
    aimDrop, aimPointer, aimUpload, aimWheel, awaitScroll, bringIntoView, inspectFor, inspectForWheel, wheelOutcome,
    ...typing.methods,
  },
  nodeFunctions: { fileInput, holdChooser },
  onDocument() {
    unwatchInput();
    watchInput();
    afterInput.add(disarm);
    typing.onDocument();
  },
};
