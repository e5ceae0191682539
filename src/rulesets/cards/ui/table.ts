import { listed, signed, t, withMinus } from "../../../foundry/i18n.ts";
import { RESISTED_BONUS } from "../../../rules/cards/contest.ts";
import type { Band } from "../../../runtime/presenter.ts";
import { AT_LEVEL } from "../model/judging.ts";
import type { CardsView, Participant } from "../model/kind.ts";
import { isOpposed, takesObservers } from "../model/state.ts";
import { handOf, pictureOf } from "./faces.ts";
import { bands, everyone, outcomeName, termsOf } from "./words.ts";

type Mark = Pick<Band, "label" | "icon" | "tone"> & { readonly meaning?: string };

const GOOD = { tone: "best", icon: "fa-check" } as const;
const BAD = { tone: "alarm", icon: "fa-xmark" } as const;

/** Uses whose success or failure means more than the word says. */
const NOTED = ["running", "endurance", "concentration", "roughGround", "prowling"];

export const noteOn = (use: string): string | undefined =>
  NOTED.includes(use) ? t(`Cards.Note.${use}`) : undefined;

function markOf(seat: Participant, view: CardsView): Mark | undefined {
  const { outcome, place } = seat;
  if (place !== undefined) {
    return {
      label: t("Cards.place", { place }),
      icon: "fa-ranking-star",
      tone: place === 1 ? "best" : "calm",
    };
  }
  if (outcome === undefined) return undefined;
  const band = bands(view).find(({ id }) => id === outcome);
  if (band) return band;
  const good = !["failure", "failed", "hostile"].includes(outcome);
  // It stands in the opponent's row, while the outcome is that of the one who made the test.
  const label = isOpposed(view) ? t(good ? "Cards.beaten" : "Cards.prevails") : outcomeName(seat);
  return { label, ...(good ? GOOD : BAD) };
}

function notesOf(seat: Participant, view: CardsView): string[] {
  const own = Object.entries(seat.secrets?.inputs ?? {}).filter(([, value]) => value === true);
  const { rating, bonus, added = 0, difficulty, against } = seat;
  const { level, told } = seat.secrets ?? {};
  // The alarm and the lasting bonus have notes of their own.
  const rest =
    seat.card !== undefined &&
    seat.total !== undefined &&
    added - AT_LEVEL[level ?? "calm"] - (seat.wary ? RESISTED_BONUS : 0);
  const kept = view.test === "kept" && seat === view.deceiver && seat.total !== undefined;
  return [
    rating && t("Cards.rating", { rating: signed(rating) }),
    bonus && t("Cards.bonus", { bonus: signed(bonus) }),
    rest && t("Cards.added", { added: signed(rest) }),
    difficulty !== undefined && t("Cards.against", { difficulty }),
    kept && t(seat.joker ? "Cards.keptJoker" : "Cards.kept"),
    seat.capped && t("Cards.capped"),
    against !== undefined && t("Cards.metResult", { total: withMinus(against) }),
    level && t(`Cards.Level.${level}`, { bonus: signed(AT_LEVEL[level]) }),
    told && t("Cards.told"),
    seat.wary && t("Cards.wary"),
    ...own.map(([id]) => t(`Cards.Input.${id}`)),
  ].filter((note) => typeof note === "string");
}

function rowOf(seat: Participant, view: CardsView, onSheet: boolean): object {
  const retest = onSheet && view.gm && view.status === "running" && takesObservers(view) && seat.outcome;
  return {
    figure: seat,
    face: seat.card === undefined ? undefined : pictureOf(seat.card),
    down: seat.down,
    total: seat.total === undefined ? undefined : String(seat.total),
    notes: notesOf(seat, view),
    mark: markOf(seat, view),
    retest: retest && { id: seat.id, label: t("Cards.Button.retest", { name: seat.label }) },
  };
}

/** For `cards/call`: a card that this viewer can play now. */
export function callOf(seat: Participant, view: CardsView): object {
  const { id, label: name, turn = 0, hand = [], secrets } = seat;
  const away = secrets?.player === true;
  const asked = view.contest?.won ? "damage" : hand.length === 0 ? "next" : view.contest ? "round" : "choose";
  return {
    seat: id,
    // A player's hand stays folded on the Dealer's screen, where a stray click would spend it.
    away,
    prompt: t(away ? "Cards.Call.away" : `Cards.Call.${asked}`, { name, round: view.contest?.round ?? 0 }),
    hand: handOf(hand).map((face) => ({ face, id: `${id} ${turn} ${face.card}` })),
    top: view.gm && `${id} ${turn}`,
  };
}

export function healthOf(health: number, full: number): object {
  return { health, full, percent: Math.round((100 * health) / Math.max(full, 1)) };
}

/** For `cards/table`. `place` is "past" on a card that shows how things stood. */
export function tableOf(view: CardsView, place: "card" | "past" | "sheet"): object {
  const seats = everyone(view).toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const waiting = place === "past" ? [] : seats.filter((seat) => seat.waiting);
  const others = waiting.filter(({ mine, secrets }) => !mine || secrets?.player).map(({ label }) => label);
  const { contest } = view;
  return {
    terms: termsOf(view),
    totals: seats.some(({ total }) => total !== undefined),
    rows: seats.filter(({ earlier }) => !earlier).map((seat) => rowOf(seat, view, place === "sheet")),
    earlier: seats.filter(({ earlier }) => earlier).map((seat) => rowOf(seat, view, place === "sheet")),
    unfolded: place === "sheet",
    track: contest && healthOf(contest.health, contest.fullHealth),
    note: seats.some(({ outcome }) => outcome) && noteOn(view.use),
    waiting: others.length > 0 && t("Cards.waiting", { names: listed(others) }),
    calls: waiting.filter(({ mine }) => mine).map((seat) => callOf(seat, view)),
  };
}
