import { afterInput } from '#engine/document/watch.js';
import { aimPointer } from './aim.js';
import { offerPaste, watchClipboard, withdrawPaste } from './clipboard.js';
import { digitBoxes, enterDigitBox } from './digit-boxes.js';
import { aimDrop } from './drop.js';
import { aimFill, aimSelect, aimUpload, beginFill, fieldState, fileInput, finishSelect, holdChooser } from './fields.js';
import { disarm, unwatchInput, watchInput } from './guard.js';
import { aimKey, expectSecrets, focusOn } from './keyboard.js';
import { inspectFor } from './receiver.js';
import { aimWheel, awaitScroll, bringIntoView, inspectForWheel, wheelOutcome } from './wheel.js';

export default {
  methods: {
    aimDrop, aimFill, aimKey, aimPointer, aimSelect, aimUpload, aimWheel, awaitScroll, beginFill, bringIntoView,
    digitBoxes, enterDigitBox, expectSecrets, fieldState, finishSelect, focusOn, inspectFor, inspectForWheel, offerPaste, wheelOutcome,
  },
  nodeFunctions: { fileInput, holdChooser },
  onDocument() {
    unwatchInput();
    watchInput();
    watchClipboard();
    afterInput.add(disarm).add(withdrawPaste);
  },
};
