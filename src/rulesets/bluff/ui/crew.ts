import { samePerson, type Identity } from "../../../engine/people.ts";
import { placedTokens } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import { candidatesOf, observerFor, type Candidate } from "../../../ui/picking.ts";
import { Prompt } from "../../../ui/windows/prompt.ts";
import { sendRolled } from "../foundry/rolls.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { companionText } from "./describe.ts";
import { crewIn } from "./words.ts";

/** Who could join a crew: those on the scene, the speaker's own side first. A player is offered no NPC. */
export function possibleCompanions(player: boolean, taken: readonly Identity[]): Candidate[] {
  const selected = placedTokens().filter(({ actor }) => actor);
  return candidatesOf(selected.map(({ document }) => document.uuid))
    .filter(
      ({ person }) => (game.user.isGM || person.player) && !taken.some((each) => samePerson(each, person)),
    )
    .sort((a, b) => Number(b.person.player === player) - Number(a.person.player === player));
}

/** For `bluff/sheet`: the companions, each with how they did. */
export function crewOf(view: BluffView): object[] {
  return view.crew.map((companion) => {
    const { quiet, check } = companion;
    const played = check ? (check.success ? "fa-check" : "fa-xmark") : "fa-comment";
    const mayLeave = view.gm && view.status === "running";
    return {
      ...companion,
      icon: quiet ? "fa-comment-slash" : played,
      words: companionText(companion),
      mayLeave,
    };
  });
}

/** Someone joins a running bluff. */
export function promptToJoin(ruse: string): Promise<void> {
  const view = currentView(bluffKind, ruse);
  const people = possibleCompanions(view.secrets?.player ?? false, crewIn(view)).filter(
    ({ person }) => !observerFor(view.observers, person),
  );
  if (people.length === 0) refuse("nobodyToJoin");
  return new Prompt({
    id: `join-${ruse}`,
    title: t("Bluff.Crew.joinTitle"),
    helpPage: "crew",
    hint: t("Bluff.Hint.join"),
    fields: [
      {
        name: "uuid",
        label: t("Bluff.Field.by"),
        choices: Object.fromEntries(people.map(({ id, label }) => [id, label])),
        wide: true,
      },
      {
        name: "part",
        label: t("Bluff.Crew.part"),
        choices: { along: t("Bluff.Crew.along"), quiet: t("Bluff.Crew.quiet") },
        wide: true,
      },
    ],
    submit: { label: t("Bluff.Crew.join"), icon: "fa-users" },
    send: (fields) =>
      sendRolled(
        view,
        { type: "join", uuid: fields.text("uuid"), quiet: fields.text("part") === "quiet" },
        (command) => ask({ ruse, command }),
      ),
  }).show();
}
