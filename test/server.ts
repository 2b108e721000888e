import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server on loopback for one test. `answer` gets each request, and returns its `status`, `headers` and `body`. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const { url, headers, method } = incoming;
    const request = { url, headers, body: method === 'POST' ? await json(incoming) : undefined, time: Date.now() };
    const { status = 200, headers: extra, body = {} } = await answer(request, requests.push(request));
    outgoing.writeHead(status, { 'content-type': 'application/json', ...extra });
    outgoing.end(body instanceof Uint8Array ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export const completion = (content, finish_reason = 'stop') => ({
  body: { choices: [{ message: { content }, finish_reason }], usage: { prompt_tokens: 100, completion_tokens: 10 } },
});
