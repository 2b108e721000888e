import { z } from 'zod';

export const PROVIDERS = ['openai', 'anthropic'] as const;

export type Provider = (typeof PROVIDERS)[number];

const NO_ENDPOINT = 'name the server that may see the programs, such as http://localhost:8080/v1';

const endpoint = z.url({ protocol: /^https?$/, error: NO_ENDPOINT, abort: true }).refine((text) => {
  const { username, password, search } = new URL(text);
  return !username && !password && !search;
}, 'a URL goes into results, so it may hold no password or query; put the key in TUTORFIX_API_KEY');

export const serverSchema = z.strictObject({
  endpoint,
  model: z.string({ error: 'name the model, as its server knows it' }).min(1),
  /** The protocol. The default is `anthropic` for Anthropic's own host, and `openai` for any other. */
  provider: z.enum(PROVIDERS).optional(),
  /** How many requests are in flight at once. */
  concurrency: z.int().positive().default(4),
  retries: z.int().nonnegative().default(5),
  /** Where replies are kept. */
  cache: z.string().optional(),
});

export const chatSchema = serverSchema.extend({
  /** The default is 0. Anthropic's API takes none. */
  temperature: z.number().nonnegative().optional(),
  /** The longest reply. */
  maxTokens: z.int().positive().default(4096),
  /** Dollars a million tokens, for the cost in a report. */
  prices: z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() }).optional(),
});

export type ServerSettings = z.output<typeof serverSchema>;
export type ChatSettings = z.output<typeof chatSchema>;
export type ChatChoice = z.input<typeof chatSchema>;
