// Reads a file for the host, where only the browser can reach it.

const TIMEOUT_MS = 8000;

/**
 * A redirect is not followed, since the host has not judged where it leads. Its status is 0.
 * @param {string} url
 * @param {number} maxBytes With more, the body is null.
 * @returns {Promise<{ status: number, headers: string[][], body: { sealed: string | null } } | null>} Null if it failed.
 */
export async function fetchText(url, maxBytes) {
  try {
    const response = await fetch(url, { redirect: 'manual', cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, headers: [...response.headers], body: { sealed: await textOf(response, maxBytes) } };
  } catch {
    return null;
  }
}

/**
 * @param {Response} response
 * @param {number} maxBytes
 */
async function textOf({ body }, maxBytes) {
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  let [text, bytes] = ['', 0];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    bytes += part.value.length;
    if (bytes > maxBytes) return reader?.cancel().then(() => null) ?? null;
    text += decoder.decode(part.value, { stream: true });
  }
  return text;
}
