declare module "virtual:manual" {
  const pages: import("./manual-page.ts").ManualPage[];
  export default pages;
}
