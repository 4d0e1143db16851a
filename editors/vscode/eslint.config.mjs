import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(globalIgnores(["out"]), js.configs.recommended, typescript.configs.strict, {
  files: ["**/*.ts"],
  rules: { "@typescript-eslint/explicit-function-return-type": "error" },
});
