// What a field holds after input, compared with what was sent.
import { nextFrame } from '#engine/document/settle.js';
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { editorOf } from '#engine/element/editors.js';
import { isCodeArea, isInputProxy } from '#engine/element/fields.js';
import { elementOf } from '#engine/element/registry.js';
import { noteReplaced, shownText } from '#engine/element/secrets.js';
import { keepDocument } from '../../editor/page/copied.js';
import { modelOf, withPlainLineEnds } from '../../editor/page/model.js';
import { takeCopiedDocument } from './editor-fill.js';
import { fieldText } from './receiver.js';
import { sliderOutcome } from './slider.js';
import { isInTerminal, isKeyedSlider, isSlider } from './text-target.js';

/** @typedef {{ element: ReturnType<typeof describe>, asSent: boolean, unchanged: boolean }} FieldState */

/**
 * @param {number} id
 * @param {{ sealed: { text: string | null } }} before Its receiver, from before the input.
 * @param {string} sent
 * @param {boolean} whole Whether that is to be its whole content, or a part.
 * @param {boolean} hasSecret
 * @returns {Promise<FieldState | null>}
 */
export async function fieldState(id, before, sent, whole, hasSecret) {
  const field = elementOf(id);
  if (!field) return null;
  if (whole && isKeyedSlider(field)) return { element: describe(field), ...sliderOutcome(field, sent) };
  if (isInTerminal(field)) return { element: describeEditor(field, null), asSent: false, unchanged: false };
  const isProxy = isInputProxy(field) || (whole && isCodeArea(field));
  const { text, earlier = before.sealed.text } = isProxy ? await documentOf(field) : { text: fieldText(field), earlier: undefined };
  const wanted = isProxy || DOM.matches(field, 'input, textarea') ? withPlainLineEnds(sent) : sent.replace(/\s+/g, ' ').trim();
  const isExact = text === wanted || (DOM.matches(field, 'input[type=color]') && text === wanted.toLowerCase()) || (isSlider(field) && Number(text) === Number(wanted));
  const unchanged = !isExact && text !== null && text === earlier;
  if (whole && isExact && !hasSecret) noteReplaced(field, true);
  const asSent = isExact || (!unchanged && !whole && text !== null && text.includes(wanted));
  return { element: isProxy ? describeEditor(field, text) : describe(field), asSent, unchanged };
}

/**
 * @param {Element} input
 * @returns {Promise<{ text: string | null, earlier?: string | null }>} No text if it cannot be read.
 */
async function documentOf(input) {
  const editor = editorOf(input);
  const model = editor && modelOf(editor);
  if (model) return { text: model.text };
  const copied = takeCopiedDocument(input);
  if (copied.text === null) return copied;
  // It draws again for the key that ended the selection.
  await nextFrame();
  keepDocument(input, copied.text);
  return copied;
}

/**
 * @param {Element} input
 * @param {string | null} text
 */
function describeEditor(input, text) {
  const described = describe(input);
  // It is hidden by design, and the text is drawn in its place.
  const attributes = described.attributes.filter(([name]) => name !== 'unseen');
  if (isInTerminal(input)) attributes.push(['terminal', '']);
  else if (text === null) attributes.push(['unreadable', 'the page draws its text itself']);
  else attributes.push(['lines', String(text.split('\n').length)]);
  return { ...described, text: '', value: text === null ? null : shownText(input, text), attributes };
}
