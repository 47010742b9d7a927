// Pages and workers that tell their server what they are, from their first script.

import { site } from '../lib/index.js';

const FACTS = `self.facts = () => ({
    agent: navigator.userAgent, platform: navigator.platform, language: navigator.language,
    locale: Intl.DateTimeFormat().resolvedOptions().locale, number: (1234.5).toLocaleString(),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone, online: navigator.onLine,
    ...(self.document && {
      ratio: devicePixelRatio, screen: screen.width, touches: navigator.maxTouchPoints,
      media: ['pointer: coarse', 'hover: hover', 'prefers-color-scheme: dark', 'prefers-reduced-motion: reduce']
        .filter((query) => matchMedia('(' + query + ')').matches).join(),
    }),
  });
  fetch('/told' + location.pathname + '?' + new URLSearchParams({ facts: JSON.stringify(facts()) }));`;

export const META = '<meta name=viewport content="width=device-width, initial-scale=1">';
export const PAGE = `${META}<script>${FACTS}</script>`;
export const LOCATE = `new Promise((done) => navigator.geolocation.getCurrentPosition(
  ({ coords }) => done([coords.latitude, coords.longitude]), ({ code }) => done(code)))`;

/** Any page under `/page` and any script under `/worker` tells. `told(path)` waits for its facts. */
export async function tellingSite(routes = {}) {
  const web = await site(null, { '/page/*': PAGE, '/worker/*': FACTS, '/told/*': 'ok', ...routes });
  const told = async (path) => JSON.parse((await web.saw(`/told${path}`)).query.facts);
  return { ...web, told };
}

/** The value of an expression in the current page. */
export async function valueIn(tw, expression, more = {}) {
  const { text } = await tw.ok('evaluate_script', { script: `encodeURIComponent(JSON.stringify({ value: await (${expression}) }))`, force: true, ...more });
  return JSON.parse(decodeURIComponent(/%7B\S*%7D/.exec(text)[0])).value;
}
