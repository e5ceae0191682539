export type { Distribution } from "./distribution.ts";
export { isFace, round, sum } from "./faces.ts";
