import { ToolError, page, settings } from 'tabwarden';

/**
 * Files a bug in the project's Gitea repository, with the current page's URL and a screenshot of it.
 * @needs page-read, capture, http
 * @param {object} args
 * @param {string} args.title One line.
 * @param {string} [args.description] In Markdown: the steps, what you expected and what happened.
 * @param {boolean} [args.fullPage] Show the whole page, and not only the viewport.
 * @returns {Promise<string>}
 */
export async function fileBug({ title, description = '', fullPage }) {
  const issues = issuesUrl();
  // This comes first, so that nothing is filed if it fails.
  const form = new FormData();
  form.set('attachment', new Blob([page.screenshot({ fullPage })], { type: 'image/png' }), 'screenshot.png');

  const body = `${description}\n\nSeen at <${page.current().url}>`.trim();
  const issue = await post(issues, JSON.stringify({ title, body }), { 'Content-Type': 'application/json' });
  const filed = `Filed issue #${issue.number} (${issue.html_url})`;
  try {
    await post(`${issues}/${issue.number}/assets`, form);
  } catch (error) {
    // Not an error of the tool, which would invite a second issue.
    const reason = error instanceof Error ? error.message : error;
    return `${filed}, but attaching the screenshot failed. Do not file it again. ${reason}`;
  }
  return `${filed}, with a screenshot.`;
}

/** @returns {string} */
function issuesUrl() {
  const url = URL.parse(settings().repository ?? '');
  const [, base, repository] = /^(.*)\/([^/]+\/[^/]+?)(?:\.git)?\/?$/.exec(url?.pathname ?? '') ?? [];
  if (url && repository) return `${url.origin}${base}/api/v1/repos/${repository}/issues`;
  throw new ToolError('Under [plugins.gitea-bug], set settings = { repository = "https://git.example.com/OWNER/NAME" }.');
}

/**
 * @param {string} url
 * @param {string | FormData} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<{ number: number, html_url: string }>}
 */
async function post(url, body, headers) {
  // The host puts the token in. Its value never enters the plugin.
  const authorization = 'token {{secret:GITEA_TOKEN}}';
  const response = await fetch(url, { method: 'POST', body, headers: { ...headers, authorization } });
  // A redirect turns a POST into a GET, which answers 200 and files nothing.
  if (response.status === 201) return response.json();
  const answer = response.redirected ? `It redirected to ${response.url}.` : (await response.text()).slice(0, 300);
  throw new ToolError(`Gitea answered ${response.status}, not 201. ${answer}`);
}
