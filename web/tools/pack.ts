// Compresses the engine with Brotli. With gzip, which a browser would unpack by itself, the page is over 3 MB.

import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const generated = (name: string) => new URL(`../generated/${name}`, import.meta.url);

const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
const engine = readFileSync(generated("engine_bg.wasm"));
writeFileSync(generated("engine.br"), brotliCompressSync(engine, { params }));
