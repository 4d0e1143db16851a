// The engine's module, unpacked from the page itself. tools/one-file.ts has put it there.

import { decompress, initSync } from "brotli-dec-wasm/web";
import { type Bytes, fromBase64 } from "../bytes.ts";

const embedded = (id: string) => fromBase64(document.getElementById(id)?.textContent ?? "");

let compiled: Promise<WebAssembly.Module> | undefined;

/** All workers share one compiled module. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= (async () => {
    initSync({ module: await WebAssembly.compile(embedded("brotli")) });
    return WebAssembly.compile(decompress(embedded("engine")) as Bytes);
  })();
  return compiled;
}
