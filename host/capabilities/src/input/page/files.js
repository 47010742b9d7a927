// What the host calls to give files to a page.
import { faultInFiles } from './arrival.js';
import { acceptsDrop, expectDrop, forgetDrop, watchFileDrops } from './file-drop.js';
import { aimPicker, answerPicker, cancelPicker, expectPicked, expectPicker, pickerInput, watchPickers } from './picker.js';
import { aimUpload, expectFiles, fileInput, holdChooser, holdUploadTarget } from './upload.js';

function endUpload() {
  cancelPicker();
  forgetDrop();
}

export default {
  methods: {
    acceptsDrop, aimPicker, aimUpload, answerPicker, endUpload, expectDrop, expectFiles, expectPicked, expectPicker,
    faultInFiles, holdUploadTarget,
  },
  nodeFunctions: { fileInput, holdChooser, pickerInput },
  onDocument() {
    watchPickers();
    watchFileDrops();
  },
};
