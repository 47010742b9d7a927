// What the tests of recordings share.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The path in a result's line about a saved file. */
export function savedPath({ text }, extension) {
  const found = text.match(new RegExp(`to (/\\S+\\.${extension})\\b`));
  assert.ok(found, `no .${extension} file in:\n${text}`);
  return found[1];
}

export const savedText = (result, extension) => readFileSync(savedPath(result, extension), 'utf8');

/**
 * Plays a video in a Playwright page. Returns its length in seconds, its width, and for each step of
 * 50 ms the colour at `point`, as the channels that are bright: `r`, `g`, `b`, `rgb` or nothing.
 */
export function play(page, file, point) {
  return page.evaluate(async ([data, [x, y]]) => {
    const video = document.createElement('video');
    const next = (type) => new Promise((resolve, reject) => {
      video.addEventListener(type, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: 'video/webm' }));
    await next('loadeddata');
    const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const colours = [];
    const show = async () => {
      context.drawImage(video, x, y, 1, 1, 0, 0, 1, 1);
      const pixel = context.getImageData(0, 0, 1, 1).data;
      // The first picture may be ready only after `seeked`, and until then nothing is drawn.
      if (pixel[3] === 0) return new Promise(requestAnimationFrame).then(show);
      colours.push([...'rgb'].filter((_, channel) => pixel[channel] > 160).join(''));
    };
    for (let time = 0.01; time < video.duration + 0.05; time += 0.05) {
      video.currentTime = Math.min(time, video.duration);
      await next('seeked');
      await show();
    }
    return { seconds: video.duration, width: video.videoWidth, colours };
  }, [readFileSync(file).toString('base64'), point]);
}

/** A list with each run of equal items as one. */
export const runs = (items) => items.filter((item, index) => item !== items[index - 1]);
