// The windows that a button of a running bluff opens, gathered so that they are fetched together.
export { FlashbackWindow, promptToGiveAsset } from "./asset-window.ts";
export { openProposal } from "./dialog.ts";
export { promptForTrouble, promptToPose, promptToReinforce } from "./gm-prompts.ts";
export { promptForImpressions } from "./impressions.ts";
export { JoinDialog } from "./join-dialog.ts";
export { MeetDialog } from "./meet-dialog.ts";
export { ModifyDialog } from "./modify-dialog.ts";
export { MoveWindow } from "./move-window.ts";
export { promptForRequest } from "./request-prompt.ts";
