// A camera that shows a test picture and a microphone that is silent, in place of the machine's.
import { wrap } from '#engine/wrap.js';
import { instanceOf, replace, standsIn } from './hooks.js';

const FRAME_MS = 100;
const DEVICES = [['camera', 'videoinput'], ['microphone', 'audioinput']];

/** @param {import('./hooks.js').Live} live */
export function hookMedia(live) {
  const devices = globalThis.MediaDevices?.prototype;
  wrap(devices, 'getUserMedia', (original, self, args) => {
    const { video, audio } = args[0] ?? {};
    const [hasCamera, hasMicrophone] = DEVICES.map(([name]) => standsIn(live, name));
    if (!(video && hasCamera) && !(audio && hasMicrophone)) return Reflect.apply(original, self, args);
    if ((video && !hasCamera) || (audio && !hasMicrophone)) return Promise.reject(new DOMException('Permission denied', 'NotAllowedError'));
    return Promise.resolve(new MediaStream([...(video ? [testPicture()] : []), ...(audio ? [silence()] : [])]));
  });

  const present = () => DEVICES.filter(([name]) => standsIn(live, name));
  replace(devices, 'enumerateDevices', () => present().length > 0, async () =>
    present().map(([name, kind]) => instanceOf(MediaDeviceInfo, { deviceId: name, groupId: 'emulated', kind, label: `Emulated ${name}` })));
}

function testPicture() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const [track] = canvas.captureStream().getTracks();
  // A stream gets a frame only when its canvas is drawn on.
  const draw = () => {
    if (track.readyState === 'ended') clearInterval(timer);
    context.fillStyle = 'seagreen';
    context.fillRect(0, 0, canvas.width, canvas.height);
  };
  const timer = setInterval(draw, FRAME_MS);
  draw();
  return track;
}

function silence() {
  return new AudioContext().createMediaStreamDestination().stream.getTracks()[0];
}
