// Encodes one picture of a video as VP8. It runs in a tab of the host's own.
import { fromBase64, toBase64 } from '../encoding/base64.js';

const BITS_PER_PIXEL_AND_SECOND = 3;
const MIN_BITRATE = 500_000;

/**
 * @typedef {object} Film
 * @property {VideoEncoder} encoder
 * @property {OffscreenCanvasRenderingContext2D} context
 * @property {EncodedVideoChunk[]} chunks
 */

/** The script is evaluated anew for each picture, so what lasts is kept on the window. */
const kept = /** @type {{ film?: Film }} */ (globalThis);

/**
 * @param {number} width
 * @param {number} height
 * @returns {Film}
 */
function filmOf(width, height) {
  const canvas = kept.film?.context.canvas;
  if (kept.film && canvas?.width === width && canvas.height === height) return kept.film;
  kept.film?.encoder.close();
  /** @type {EncodedVideoChunk[]} */
  const chunks = [];
  // A failure also rejects `flush`, which is where it is reported.
  const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error() {} });
  const bitrate = Math.max(MIN_BITRATE, width * height * BITS_PER_PIXEL_AND_SECOND);
  encoder.configure({ codec: 'vp8', width, height, framerate: 15, bitrate });
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d', { alpha: false }));
  return (kept.film = { encoder, context, chunks });
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {ImageBitmap | null} picture
 */
function draw(context, picture) {
  const { width, height } = context.canvas;
  context.fillStyle = '#444';
  context.fillRect(0, 0, width, height);
  if (picture) {
    const scale = Math.min(1, width / picture.width, height / picture.height);
    const [shownWidth, shownHeight] = [picture.width * scale, picture.height * scale];
    context.drawImage(picture, Math.floor((width - shownWidth) / 2), Math.floor((height - shownHeight) / 2), shownWidth, shownHeight);
    picture.close();
  } else {
    Object.assign(context, { fillStyle: '#ccc', font: '20px sans-serif', textAlign: 'center' });
    context.fillText('Withheld by the policy', width / 2, height / 2);
  }
}

/** @param {string} jpeg In base64. */
function decode(jpeg) {
  return createImageBitmap(new Blob([fromBase64(jpeg)], { type: 'image/jpeg' }));
}

/**
 * @param {{ jpeg: string | null, ms: number, size: [number, number] | null, isKey: boolean }} given
 * @returns {Promise<string>} The host's `Encoded`.
 */
export default async function encode({ jpeg, ms, size, isKey }) {
  const picture = jpeg === null ? null : await decode(jpeg);
  // Converting to H.264, as many sites do, needs even sides.
  const [width, height] = (size ?? [picture?.width ?? 2, picture?.height ?? 2]).map((side) => side + (side % 2));
  const { encoder, context, chunks } = filmOf(width, height);
  draw(context, picture);
  const frame = new VideoFrame(context.canvas, { timestamp: ms * 1000, duration: 66_000, alpha: 'discard' });
  encoder.encode(frame, { keyFrame: isKey });
  frame.close();
  await encoder.flush();
  const [chunk] = chunks.splice(0);
  if (!chunk) throw new Error('the encoder dropped a frame');
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  return JSON.stringify({ size: [width, height], isKey: chunk.type === 'key', data: toBase64(bytes) });
}
