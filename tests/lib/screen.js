// A display of the test's own, with a person's mouse and keyboard on it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { command, watch } from './cli.js';
import { onPath } from './paths.js';
import { tempDir } from './sandbox.js';

/** A test's `skip` option, where there can be no such display. */
export const noScreen = !(onPath('Xvfb') && onPath('xdotool')) && 'needs Xvfb and xdotool';

/**
 * Starts Xvfb. Returns the `env` that names it, `xdotool(...args)`, which returns what that prints, and
 * `colours(y, left, right)`, the set of 0xRRGGBB in a part of a row of pixels.
 * There is no window manager, so keys go to the window under the pointer.
 */
export async function screen(t) {
  const folder = tempDir(t);
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-fbdir', folder, '-screen', '0', '1400x1000x24'];
  const server = watch(t, 'Xvfb', flags);
  const [, number] = await server.waitFor(/^(\d+)\n/m);
  const env = { DISPLAY: `:${number}`, WAYLAND_DISPLAY: undefined };
  const xdotool = async (...args) => {
    const { status, stdout, output } = await command(t, 'xdotool', args.map(String), { env: { ...process.env, ...env } });
    assert.equal(status, 0, output);
    return stdout.trim();
  };
  const colours = (y, left, right) => {
    // An XWD file: a header that gives its own size, a colour map, and then the rows.
    const image = readFileSync(path.join(folder, 'Xvfb_screen0'));
    const [header, rowBytes, mapEntries] = [0, 48, 76].map((at) => image.readUInt32BE(at));
    const row = header + mapEntries * 12 + y * rowBytes;
    return new Set(Array.from({ length: right - left }, (_, x) => image.readUIntLE(row + (left + x) * 4, 3)));
  };
  return { env, xdotool, colours };
}
