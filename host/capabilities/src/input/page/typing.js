// What the host calls for keys, fields and the clipboard.
import { afterInput } from '#engine/document/watch.js';
import { offerPaste, watchClipboard, withdrawPaste } from './clipboard.js';
import { digitBoxes, enterDigitBox } from './digit-boxes.js';
import { aimFill, aimSelect, beginFill, fieldState, finishSelect } from './fields.js';
import { aimKey, expectSecrets, focusOn } from './keyboard.js';

export default {
  methods: {
    aimFill, aimKey, aimSelect, beginFill, digitBoxes, enterDigitBox, expectSecrets, fieldState, finishSelect, focusOn, offerPaste,
  },
  onDocument() {
    watchClipboard();
    afterInput.add(withdrawPaste);
  },
};
