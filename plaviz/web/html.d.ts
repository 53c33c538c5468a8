// assets.py turns such an import into a constant.
declare module "*.html" {
  const text: string;
  export default text;
}
