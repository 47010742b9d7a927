// The globals of the two libraries that run ahead of convert.js.
declare const Readability: typeof import('@mozilla/readability').Readability;
declare class TurndownService {
  constructor(options: object);
  addRule(name: string, rule: { filter: string | ((node: Element) => boolean); replacement(content: string, node: Element): string }): void;
  turndown(node: Node): string;
}
