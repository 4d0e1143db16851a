// Runs the engine off the page's thread, one request at a time.

import start, { Engine } from "../../generated/engine.js";
import type { FromWorker, ToWorker } from "./protocol.ts";

const post = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

let lastWords = "";
Object.assign(globalThis, {
  page: {
    tell: (news: string) => post({ news }),
    crash: (reason: string) => {
      lastWords ||= reason;
    },
  },
});

function reasonFor(error: unknown): string {
  const isTooDeep = /call stack|recursion/i.test(String(error));
  return lastWords || (isTooDeep ? "this program nests too deeply for a browser's stack" : String(error));
}

let ready: Promise<{ engine: Engine; memory: WebAssembly.Memory }>;

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    ready = start({ module_or_path: data.module }).then(({ memory }) => ({ engine: new Engine(), memory }));
    return;
  }
  try {
    const { engine, memory } = await ready;
    const reply = engine.answer(data.request, data.bytes);
    const bytes = engine.takeBytes() as Uint8Array<ArrayBuffer>;
    post({ reply, bytes, memory: memory.buffer.byteLength }, [bytes.buffer]);
  } catch (error) {
    post({ crash: reasonFor(error) });
  }
};
