// Draws one panel of bars for each measure that has a goal.

import { MEASURES, NOT_FINISHED } from './report.js';
import { servers } from './servers.js';
import { figure, median } from './statistics.js';

const PANEL = { width: 440, height: 134, label: 170, bar: 190, row: 19 };

function panel(results, [name, title], index) {
  const bars = Object.entries(results)
    .filter(([, samples]) => samples[name])
    .map(([server, samples]) => ({ server, value: samples[name].length > 0 ? median(samples[name]) : null }));
  const longest = Math.max(...bars.map(({ value }) => value));
  const rows = bars.map(({ server, value }, row) => {
    const [y, width] = [38 + row * PANEL.row, value === null ? 0 : Math.max(1, Math.round((value / longest) * PANEL.bar))];
    return [
      `<text x="${PANEL.label - 8}" y="${y}" text-anchor="end">${servers[server].title}</text>`,
      `<rect x="${PANEL.label}" y="${y - 11}" width="${width}" height="14" fill="${server === 'tabwarden' ? '#0b62c4' : '#aab2bd'}"/>`,
      `<text x="${PANEL.label + width + 6}" y="${y}">${value === null ? NOT_FINISHED : figure(value)}</text>`,
    ].join('');
  });
  const [x, y] = [16 + (index % 2) * PANEL.width, 8 + Math.floor(index / 2) * PANEL.height];
  return [
    `<g transform="translate(${x} ${y})">`,
    `<text y="16" font-size="13" font-weight="bold">${title}</text>`,
    ...rows,
    '</g>',
  ].join('\n');
}

export function chart(results) {
  const panels = MEASURES.filter(([, , goal]) => goal).map((measure, index) => panel(results, measure, index));
  const [width, height] = [2 * PANEL.width + 16, Math.ceil(panels.length / 2) * PANEL.height + 8];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Tabwarden and its peers. Shorter is better.</title>
<rect width="100%" height="100%" fill="#fff"/>
${panels.join('\n')}
</svg>
`;
}
