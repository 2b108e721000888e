import { z } from 'zod';
import { TutorfixError } from './errors.js';

/** A field that may be absent or null. */
export const optional = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();

/** A name, which a file may give as a number. */
export const label = z.union([z.string().min(1), z.number().transform(String)]);

/** Checks a value from outside. The error starts with `where`, and names the first key at fault. */
export function check<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new TutorfixError([where, path.join('.'), message].filter(Boolean).join(': '));
}
