// The windows that a button of a running bluff opens, gathered so that they are fetched together.
export { JoinDialog } from "./join-dialog.ts";
export { promptForImpressions } from "./impressions.ts";
export { MeetDialog } from "./meet-dialog.ts";
export { ModifyDialog } from "./modify-dialog.ts";
export { promptForMove } from "./move-prompt.ts";
export { promptToPose } from "./question-prompt.ts";
export { openProposal } from "./dialog.ts";
