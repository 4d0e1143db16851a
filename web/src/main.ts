import "./files.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/editor.css";
import "./styles/dialogs.css";
import { App } from "./app.ts";
import { fill, h } from "./dom.ts";
import { engineModule } from "./engine/module.ts";

const root = document.getElementById("app") as HTMLElement;

engineModule().catch((error) => {
  const needs = "The playground needs WebAssembly with SIMD, which current Chrome, Firefox and Safari have.";
  fill(root, h("p.notice", { role: "alert" }, `The engine could not start. ${needs} (${error})`));
});
new App(root);
