import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { OutageError, ProgramError, reasonOf, rootCause, TutorfixError } from '../errors.js';
import { cacheHome, readJson, sha256, writeJson } from '../files.js';
import { connect, keyFor, providerOf } from './providers.js';
import type { ChatSettings } from './settings.js';

export interface Message {
  role: 'user' | 'assistant';
  content: string;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type Prices = NonNullable<ChatSettings['prices']>;

export interface Reply {
  text: string;
  /** Whether it stopped at a limit on its length. */
  isCut: boolean;
  usage: Usage;
}

export interface Chat {
  /** What decides the replies, besides the messages. */
  readonly identity: Record<string, unknown>;
  ask(messages: readonly Message[]): Promise<Reply>;
}

const CACHE_FORMAT = 1;
/** After this many failed requests in a row, each with its retries, the server is taken to be down for this run. */
const MAX_OUTAGES = 8;
/** What servers say when they refuse one prompt and would take another. */
const PROMPT_REFUSED = /context (?:size|length|window)|too (?:long|large)|content.(?:filter|management|policy)/i;

/** Tells an outage, a prompt that was refused and a setting that is wrong apart. */
function classify(error: unknown, settings: ChatSettings): TutorfixError {
  const { status } = error as { status?: number };
  const key = keyFor(settings);
  // A server may quote the key back.
  const reason = reasonOf(rootCause(error)) || reasonOf(error);
  const message = `${settings.endpoint}: ${(key ? reason.replaceAll(key, '[key]') : reason).slice(0, 300)}`;
  if (status === undefined || status >= 500 || [408, 409, 429].includes(status)) return new OutageError(message);
  if (status === 413 || PROMPT_REFUSED.test(reason)) return new ProgramError(message);
  const advice =
    status === 401 || status === 403 ? 'put its key in TUTORFIX_API_KEY' : 'check the endpoint and the model';
  return new TutorfixError(`${message}; ${advice}`);
}

/** A chat model behind a disk cache. A cached reply keeps its token counts, so a run's cost does not depend on it. */
export async function openChat(settings: ChatSettings): Promise<Chat> {
  const { endpoint, model, temperature, maxTokens, concurrency, cache = join(cacheHome(), 'llm') } = settings;
  const identity = { endpoint, provider: providerOf(settings), model, temperature, maxTokens };
  const send = await connect(settings);
  const limit = pLimit(concurrency);
  let outages: TutorfixError[] = [];

  const request = async (messages: readonly Message[]): Promise<Reply> => {
    if (outages.length >= MAX_OUTAGES) throw outages.at(-1);
    try {
      const reply = await send(messages);
      outages = [];
      return reply;
    } catch (cause) {
      const error = classify(cause, settings);
      if (error instanceof OutageError) outages.push(error);
      throw error;
    }
  };
  return {
    identity,
    async ask(messages) {
      const digest = sha256(JSON.stringify([CACHE_FORMAT, identity, messages]));
      const path = join(cache, digest.slice(0, 2), `${digest}.json`);
      if (existsSync(path)) return readJson(path) as Reply;
      const reply = await limit(request, messages);
      writeJson(path, reply);
      return reply;
    },
  };
}
