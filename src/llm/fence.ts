/** Markdown code blocks, into prompts and out of replies. */

/** A code block that no text inside it can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** The code blocks of a reply, after any reasoning. A reply with none is taken as one. */
export function codeBlocks(reply: string): string[] {
  const answer = reply.replace(/^\s*<think>[^]*?<\/think>/, '');
  const blocks: string[][] = [];
  let fence: string | undefined;
  for (const line of answer.split(/\r\n|\r|\n/)) {
    const [, run, rest] = /^\s*(`{3,})([^`]*)$/.exec(line) ?? [];
    if (fence === undefined && run) {
      fence = run;
      blocks.push([]);
    } else if (fence !== undefined && run?.startsWith(fence) && rest.trim() === '') fence = undefined;
    else if (fence !== undefined) blocks.at(-1)!.push(line);
  }
  return blocks.length > 0 ? blocks.map((lines) => lines.join('\n')) : [answer];
}
