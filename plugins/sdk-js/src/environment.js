// Installs the globals. It is the first module of every plugin, so that no other keeps one of the engine's.

import './web/prepare.js';
import { TextDecoder, TextEncoder } from './vendor/web.js';

import console from './console.js';
import { fetch } from './fetch.js';
import { Blob, File } from './web/blob.js';
import { FormData } from './web/form-data.js';
import { Headers } from './web/headers.js';
import { Request, Response } from './web/messages.js';

Object.assign(globalThis, { console, fetch, Blob, File, FormData, Headers, Request, Response, TextDecoder, TextEncoder });
