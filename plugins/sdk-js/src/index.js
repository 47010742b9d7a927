// What a JavaScript plugin imports from 'tabwarden'.

export { callTool, log, progress, settings } from './host.js';
export * as page from './page.js';
export { Reply, ToolError } from './reply.js';
