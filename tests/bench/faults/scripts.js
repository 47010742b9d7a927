// What an agent would write for a peer that has no tool for a job. None knows anything of the shop.

export const overflowing = `() => {
  const sticksOut = (e) => e.getBoundingClientRect().right > document.documentElement.clientWidth;
  return [...document.querySelectorAll('body *')]
    .filter((e) => sticksOut(e) && !sticksOut(e.parentElement))
    .map((e) => e.localName + '.' + e.className + ' ' + e.offsetWidth + 'px');
}`;

export const shifts = `() => new Promise((resolve) => new PerformanceObserver((list) => resolve(
  list.getEntries().map((e) => e.value.toFixed(3) + ' ' + e.sources.map((s) => s.node?.localName + '.' + s.node?.className))
)).observe({ type: 'layout-shift', buffered: true }))`;

export const slowestEvent = `() => new Promise((resolve) => new PerformanceObserver((list) => {
  const [e] = list.getEntries().filter((e) => e.name === 'click').sort((a, b) => b.duration - a.duration);
  resolve(e.target.textContent + ' ' + e.duration + ' ms');
}).observe({ type: 'event', buffered: true }))`;

export const lowContrast = `() => {
  const rgb = (color) => color.match(/[\\d.]+/g).map(Number);
  const linear = (v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4;
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (e) => {
    const color = e ? rgb(getComputedStyle(e).backgroundColor) : [255, 255, 255];
    return color[3] === 0 ? behind(e.parentElement) : color;
  };
  return [...document.querySelectorAll('body *')]
    .filter((e) => e.offsetWidth && [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
    .flatMap((e) => {
      const [a, b] = [light(rgb(getComputedStyle(e).color)), light(behind(e))];
      const ratio = Math.max(a / b, b / a);
      return ratio < 4.5 ? e.localName + '.' + e.className + ' ' + ratio.toFixed(2) : [];
    });
}`;

export const backgroundRules = (label) => `() => {
  const e = [...document.querySelectorAll('button')].find((e) => e.textContent === '${label}');
  return [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule.style?.backgroundColor && e.matches(rule.selectorText))
    .map((rule) => rule.selectorText + ': ' + rule.style.backgroundColor);
}`;

export const rememberStyles = `() => {
  window.before = [...document.querySelectorAll('body *')].map((e) => {
    const style = getComputedStyle(e);
    return [e, [...style].map((name) => [name, style.getPropertyValue(name)])];
  });
}`;

export const changedStyles = `() => window.before.flatMap(([e, values]) => values
  .filter(([name, value]) => !name.startsWith('--') && getComputedStyle(e).getPropertyValue(name) !== value)
  .map(([name, value]) => e.localName + '.' + e.className + ' ' + name + ' was ' + value))`;

export const failFetch = (part, status) => `const real = fetch;
window.fetch = (url, init) => String(url).includes('${part}') ? Promise.resolve(new Response('', { status: ${status} })) : real(url, init);`;

export const formatDatesIn = (timeZone) => `for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
  const real = Date.prototype[name];
  Date.prototype[name] = function (locale, options) { return real.call(this, locale, { timeZone: '${timeZone}', ...options }); };
}
const Real = Intl.DateTimeFormat;
Intl.DateTimeFormat = function (locale, options) { return new Real(locale, { timeZone: '${timeZone}', ...options }); };`;
