import { vi } from "vitest";
import type { Chronicle } from "../../src/engine/chronicle.ts";
import { replayOf } from "../../src/debrief/model/frames.ts";
import { Characters, defaultSecrets, materialFrom, type Secrets } from "../../src/debrief/model/people.ts";
import { tellStory } from "../../src/debrief/model/telling.ts";
import { t } from "../../src/foundry/i18n.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { presenter as bluff } from "../../src/rulesets/bluff/ui/presenter.ts";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { presenter as cards } from "../../src/rulesets/cards/ui/presenter.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import { presenter as disguise } from "../../src/rulesets/disguise/ui/presenter.ts";
import { presenter as site } from "../../src/site/ui/presenter.ts";
import { GM, Table, type Seat } from "../engine/table.ts";
import { die } from "../rulesets/disguise/table.ts";
import "../rulesets/words.ts";

// The presenters' modules define windows as they load.
vi.hoisted(() => {
  const ApplicationV2 = Object;
  vi.stubGlobal("foundry", {
    applications: { api: { ApplicationV2, HandlebarsApplicationMixin: () => Object } },
    utils: { randomID: () => "" },
  });
});

export const PRESENTERS = { bluff, cards, disguise, site };

export const uuid = (name: string) => ({ uuid: `Scene.here.Token.${name}` });

/** A spy, two guards of one name, a sergeant, a stranger, and a hidden third guard called the Watcher. */
export class Heist extends Table {
  constructor(seed = 1) {
    super([bluffKind, disguiseKind, cardsKind], seed);
    const spy = { bluffRoll: 13, wildCard: true, persuasion: die(8), stealth: die(8), bennies: 3 };
    const wits = (int: number, notice = 6) => ({ int, perception: int, notice: die(notice), bennies: 9 });
    this.person("Vesper", spy, { player: true });
    this.person("Guard", wits(10));
    this.person("Second", wits(11), { name: "Guard" });
    this.person("Sergeant", { ...wits(14, 8), wildCard: true });
    this.person("Doctor", wits(18, 4), { named: false });
    this.person("Watcher", { ...wits(25, 12), ...spy }, { hidden: true });
  }

  /** A roll of 12 against 13-, and for one observer a pool of 33. */
  bluff(observers: object[], options: object = {}): Promise<string> {
    this.faces.push(4, 4, 4, 1, 1, 4, 5, 5, 5, 6, 6);
    return this.start("bluff", {
      bluffer: uuid("Vesper").uuid,
      observers,
      dice: 7,
      method: "lowest",
      ...options,
    });
  }

  story(ids: string[], options?: Telling) {
    return storyOf(this, ids, options);
  }

  /** Someone as the site names them. */
  correspondent(name: string) {
    return this.people.get(uuid(name).uuid);
  }

  idOf(ruse: string, name: string): string {
    const view = this.view(this.ledgers.ofRuse(ruse).kind, ruse);
    return view.observers.find(({ token }) => token === uuid(name).uuid).id;
  }
}

interface Telling extends Partial<Chronicle> {
  /** What players call the site. */
  site?: string;
  seat?: Seat;
  people?: string[];
  secrets?: Partial<Secrets>;
}

export async function materialOf(
  table: Table,
  ids: readonly string[],
  { site, seat = GM, ...chronicle }: Telling = {},
) {
  const replays = ids.flatMap((id) => {
    const ledger = (seat.gm ? table.ledgers : table.playersLedgers).ofRuse(id);
    return ledger ? replayOf(ledger, id, PRESENTERS[ledger.kind.name], seat) : [];
  });
  return materialFrom(await Promise.all(replays), chronicle as Chronicle, site);
}

/** With the default secrets, but for what is given. `people` are tokens' names, in place of the hidden. */
export async function storyOf(table: Table, ids: readonly string[], options: Telling = {}) {
  const { people } = options;
  const material = await materialOf(table, ids, options);
  const secrets = { ...defaultSecrets(material), ...options.secrets };
  const ticked = new Characters(material).all.filter(({ token }) =>
    people?.some((name) => token === uuid(name).uuid),
  );
  if (people) secrets.people = new Set(ticked.map(({ key }) => key));
  return tellStory(material, secrets, t);
}
