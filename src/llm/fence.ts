/** Markdown code blocks, into prompts and out of replies. */

/** A code block that no text inside it can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Cuts a reply, after any reasoning, into its code blocks and the lines outside them. */
function partsOf(reply: string): { blocks: string[][]; prose: string[] } {
  const [blocks, prose]: [string[][], string[]] = [[], []];
  let fence: string | undefined;
  for (const line of reply.replace(/^\s*<think>[^]*?<\/think>/, '').split(/\r\n|\r|\n/)) {
    const [, run, rest] = /^\s*(`{3,})([^`]*)$/.exec(line) ?? [];
    if (fence === undefined && run) {
      fence = run;
      blocks.push([]);
    } else if (fence !== undefined && run?.startsWith(fence) && rest.trim() === '') fence = undefined;
    else (fence === undefined ? prose : blocks.at(-1)!).push(line);
  }
  return { blocks, prose };
}

/** A reply with no code block is taken as one. */
export function codeBlocks(reply: string): string[] {
  const { blocks, prose } = partsOf(reply);
  return (blocks.length > 0 ? blocks : [prose]).map((lines) => lines.join('\n'));
}

export const proseOf = (reply: string): string[] => partsOf(reply).prose;
