import type { Work } from "./work.ts";

/** A page of docs/, as tools/manual.ts converts it. */
export interface ManualPage {
  name: string;
  title: string;
  html: string;
  sections: { title: string; anchor: string }[];
  /** By the `data-example` of a block of code. */
  examples: Work[];
}
