import { connect, providerOf } from './providers.js';
import { cached, guarded } from './server.js';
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
  /** Where replies are sampled, each `draw` of the same messages is a reply of its own. */
  ask(messages: readonly Message[], draw?: number): Promise<Reply>;
}

/** A chat model behind a disk cache. A cached reply keeps its token counts, so a run's cost does not depend on it. */
export async function openChat(settings: ChatSettings): Promise<Chat> {
  const { endpoint, model, temperature, maxTokens, cache } = settings;
  const identity = { endpoint, provider: providerOf(settings), model, temperature, maxTokens };
  const send = guarded(await connect(settings), settings);
  const ask = cached(({ messages }: { messages: readonly Message[]; draw: number }) => send(messages), identity, cache);
  const isSampled = identity.provider === 'anthropic' || Boolean(temperature);
  // Servers refuse the lone surrogates that stand for bytes which are not UTF-8.
  const wellFormed = ({ role, content }: Message): Message => ({ role, content: content.toWellFormed() });
  return {
    identity,
    ask: (messages, draw = 0) => ask({ messages: messages.map(wellFormed), draw: isSampled ? draw : 0 }),
  };
}
