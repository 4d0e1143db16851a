// Puts the engine, the script and the styles into index.html, under a policy that allows no other.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { HtmlTagDescriptor, Plugin } from "vite";

function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">`;
}

function embedding(id: string, path: string): HtmlTagDescriptor {
  const children = readFileSync(new URL(path, import.meta.url)).toString("base64");
  return { tag: "script", attrs: { id, type: "text/plain" }, children, injectTo: "body" };
}

export function oneFile(): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    transformIndexHtml: () => [
      embedding("brotli", "../node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"),
      embedding("engine", "../generated/engine.br"),
    ],
    generateBundle(_, bundle) {
      let [script, style] = ["", ""];
      for (const [name, part] of Object.entries(bundle)) {
        if (name === "index.html") continue;
        if (part.type === "chunk") script += part.code.replace(/<(\/script|!--)/gi, "\\x3c$1");
        else if (name.endsWith(".css")) style += part.source;
        delete bundle[name];
      }
      const page = bundle["index.html"];
      if (page?.type !== "asset") throw new Error("there is no index.html");
      page.source = String(page.source)
        .replace(/<script type="module"[^>]*><\/script>\s*/, "")
        .replace(/<link rel="stylesheet"[^>]*>/, () => `${policy(script)}\n<style>${style}</style>`)
        .replace("</body>", () => `<script type="module">${script}</script>\n</body>`);
    },
  };
}
