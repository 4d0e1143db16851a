import { defineConfig } from "vite";
import { manual } from "./tools/manual.ts";
import { oneFile } from "./tools/one-file.ts";

export default defineConfig({
  plugins: [manual(), oneFile()],
  build: {
    modulePreload: false,
    cssCodeSplit: false,
    // For older browsers `light-dark()` would be rewritten to follow the system, and not the page's switch.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});
