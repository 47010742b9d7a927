// What a JavaScript plugin imports from 'tabwarden'.

export { refuse } from './hooks.js';
export { callTool, log, progress, settings } from './host.js';
export * as page from './page.js';
export { Reply, ToolError } from './reply.js';
export * as store from './store.js';

/** @typedef {import('./hooks.js').Action} Action */
/** @typedef {import('./hooks.js').Load} Load */
/** @typedef {import('./hooks.js').Write} Write */
/** @typedef {import('./page.js').Element} Element */
/** @typedef {import('./page.js').Target} Target */
/** @typedef {import('./tree.js').Node} Node */
/** @typedef {import('./tree.js').Tree} Tree */
