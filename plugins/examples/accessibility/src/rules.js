/** @typedef {import('tabwarden:plugin/page-read').Node} Node */
/** @typedef {import('tabwarden:plugin/page-read').Tree} Tree */
/** @typedef {Node | string} Fault An element, or a sentence about the page as a whole. */

const NAMED_ROLES = new Set(
  'button link checkbox radio switch textbox searchbox combobox listbox slider spinbutton tab menuitem'.split(' '),
);

const VAGUE_LINK = /^(click here|here|more|read more|learn more|link|this)\W*$/i;

/** @type {{ name: string, fix: string, check: (tree: Tree) => Fault[] }[]} */
export const RULES = [
  {
    name: 'page-title',
    fix: 'Add a <title>.',
    check: ({ page }) => (page.title.trim() ? [] : ['The page has no title.']),
  },
  {
    name: 'main-landmark',
    fix: 'Put the content in one <main>.',
    check({ nodes }) {
      const mains = outsideFrames(nodes).filter(({ role }) => role === 'main');
      return mains.length === 0 ? ['The page has none.'] : mains.slice(1);
    },
  },
  {
    name: 'heading-order',
    fix: 'Have an <h1>, and go down one level at a time.',
    check({ nodes }) {
      const headings = outsideFrames(nodes).filter(({ role }) => role === 'heading');
      const levels = headings.map((node) => Number(fact(node, 'level') ?? 2));
      const skips = headings.filter((_, at) => at > 0 && levels[at] > levels[at - 1] + 1);
      return levels.includes(1) ? skips : ['The page has no level 1 heading.', ...skips];
    },
  },
  {
    name: 'control-name',
    fix: 'Add a <label>, text or aria-label.',
    check: each((node) => NAMED_ROLES.has(node.role) && !node.name),
  },
  {
    name: 'image-text',
    fix: 'Add alt text, or alt="" to a decoration.',
    check: each((node) => node.role === 'img' && !node.name),
  },
  {
    name: 'frame-title',
    fix: 'Add a title attribute.',
    check: each((node) => node.role === 'iframe' && !node.name),
  },
  {
    name: 'link-text',
    fix: 'Say where the link goes.',
    check: each((node) => node.role === 'link' && VAGUE_LINK.test(node.name)),
  },
  {
    name: 'click-target',
    fix: 'Use a <button> or a link, which a keyboard can reach.',
    check: each((node) => node.role === 'generic' && fact(node, 'clickable') !== undefined),
  },
];

/**
 * @param {(node: Node) => boolean} isFault
 * @returns {(tree: Tree) => Fault[]}
 */
function each(isFault) {
  return ({ nodes }) => nodes.filter(isFault);
}

/**
 * @param {Node} node
 * @param {string} name
 * @returns {string | undefined}
 */
function fact(node, name) {
  return node.attributes.find(([key]) => key === name)?.[1];
}

/**
 * A frame is a document of its own, with its own landmarks and headings.
 * @param {Node[]} nodes
 * @returns {Node[]}
 */
function outsideFrames(nodes) {
  let frameDepth = Infinity;
  return nodes.filter(({ depth, role }) => {
    if (depth > frameDepth) return false;
    frameDepth = role === 'iframe' ? depth : Infinity;
    return true;
  });
}
