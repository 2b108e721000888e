/** Bad usage, bad input or a broken environment. The message is one line that names the cause and the way out. */
export class TutorfixError extends Error {
  override name = 'TutorfixError';
}

/** One program is past a limit. It costs that program an `error` prediction, and the others go on. */
export class ProgramError extends TutorfixError {
  override name = 'ProgramError';
}

/** The first line of what a caught value says. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().split('\n')[0];
}
