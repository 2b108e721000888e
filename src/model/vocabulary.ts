import { z } from 'zod';

export const vocabularySchema = z.strictObject({
  /** Placeholders, keywords, punctuators and library names. */
  words: z.array(z.string()).min(1).max(512),
  /** Normalised GCC messages. */
  templates: z.array(z.string()),
  /** Types of tree-sitter node. */
  roles: z.array(z.string()),
  /** The most pieces that the BPE model can have. */
  pieces: z.int().positive(),
});

export type Vocabulary = z.infer<typeof vocabularySchema>;
