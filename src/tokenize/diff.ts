import { diffArrays } from 'diff';

/** Replaces `length` tokens from the token `start` on with the tokens in `insert`. */
export interface Edit {
  start: number;
  length: number;
  insert: string[];
}

/** The edits that turn `before` into `after`, in order. Edits at most `join` tokens apart become one. */
export function diffTokens(before: readonly string[], after: readonly string[], join = 0): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(before as string[], after as string[])) {
    if (added || removed) {
      let edit = edits.at(-1);
      if (!edit || at - edit.start - edit.length > join) edits.push((edit = { start: at, length: 0, insert: [] }));
      edit.insert = edit.insert.concat(before.slice(edit.start + edit.length, at), added ? value : []);
      edit.length = at - edit.start + (removed ? value.length : 0);
    }
    if (!added) at += value.length;
  }
  return edits;
}

/** Gives each of a text's edits the index, in the edited text, of what it inserts. */
export function placed(edits: readonly Edit[]): (Edit & { at: number })[] {
  let shift = 0;
  return edits.map((edit) => {
    const at = edit.start + shift;
    shift += edit.insert.length - edit.length;
    return { ...edit, at };
  });
}

/** The parts of an edit that change something. */
export function narrow(texts: readonly string[], { start, length, insert }: Edit): Edit[] {
  return diffTokens(texts.slice(start, start + length), insert).map((part) => ({ ...part, start: start + part.start }));
}
