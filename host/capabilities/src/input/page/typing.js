// What the host calls for keys, fields and the clipboard.
import { afterInput } from '#engine/document/watch.js';
import { required } from '#engine/element/errors.js';
import { watchClipboard } from './clipboard.js';
import { digitBoxes, enterDigitBox } from './digit-boxes.js';
import { beginEditorFill, copyDocument, correctDocument, keepSelectedDocument, pasteDocument, watchEditors } from './editor-fill.js';
import { aimFill, aimSelect, beginFill, finishSelect, textControl } from './fields.js';
import { aimKey, armField, expectSecrets, focusOn } from './keyboard.js';
import { offerPaste, pasteAtFocus, watchPaste, withdrawPaste } from './paste.js';
import { fieldState } from './read-back.js';
import { dragSlider } from './slider-drag.js';
import { beginSlide, sliderPosition } from './slider.js';

export default {
  methods: {
    aimFill, aimKey, aimSelect, armField, beginEditorFill, beginFill, beginSlide, copyDocument, correctDocument, digitBoxes,
    dragSlider, enterDigitBox, expectSecrets, fieldState, finishSelect, focusOn, keepSelectedDocument, offerPaste,
    pasteAtFocus, pasteDocument, sliderPosition,
  },
  nodeFunctions: { slider: required, textControl },
  onDocument() {
    watchClipboard();
    watchPaste();
    watchEditors();
    afterInput.add(withdrawPaste);
  },
};
