export { isFace, round, sum } from "./faces.ts";
