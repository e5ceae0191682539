export { labelsOf as labelled, positionsOf } from "./cast.ts";
export { alarmOf } from "./progress.ts";
