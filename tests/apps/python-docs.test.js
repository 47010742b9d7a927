// library/stdtypes.html: one call opens it, and one finds a method.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pythonDocs, site, start, staticFiles } from '../lib/index.js';

const web = await site(null, { '/*': staticFiles(pythonDocs) });
const tw = await start(null);
const page = await tw.ok('browser_navigate', { url: `${web.url}/library/stdtypes.html` });

const METHODS = {
  'str.zfill': ['Return a copy of the string left filled with ASCII', 'The original string is returned if width is less than or equal to len(s)'],
  'str.casefold': ['Return a casefolded copy of the string', 'section 3.13 of the Unicode Standard'],
  'str.title': ['Return a titlecased version of the string', "They're Bill's Friends."],
  'str.split': ['Return a list of the words in the string, using sep as the delimiter', 'runs of consecutive whitespace are regarded as a single separator'],
  'int.bit_count': ['Return the number of ones in the binary representation', 'New in version 3.10'],
  'bytes.removesuffix': ['If the binary data ends with the suffix string', 'it always produces a new object'],
  'float.is_integer': ['Return True if the float instance is finite with integral value'],
  setdefault: ['If key is in the dictionary, return its value. If not, insert key'],
  'dict.popitem': ['Remove and return a (key, value) pair from the dictionary'],
  'memoryview.toreadonly': ['Return a readonly version of the memoryview object'],
};

for (const [method, sentences] of Object.entries(METHODS)) {
  test(`${method} is reached in two calls and under 8,000 characters`, async () => {
    const found = await tw.ok('browser_snapshot', { find: method });
    for (const sentence of sentences) assert.ok(found.text.includes(sentence), `${sentence}\n${found.text}`);
    assert.ok(page.text.length + found.text.length < 8000, `${page.text.length} + ${found.text.length}\n${found.text}`);
  });
}
