import type { Of } from "./commands.ts";
import { bracketOf, withoutAsker } from "./judging.ts";
import { wariness } from "./senses.ts";
import type { CommandResult, Observer, State } from "./state.ts";

type Order = Of<"alarm">["observers"][string];

/** The site changes observers' levels, and says who has been told. Undefined when that changes nothing. */
export function alarm(state: State, { observers: orders, retracts }: Of<"alarm">): CommandResult | undefined {
  const observers = state.observers.map((observer) => {
    const order = Object.hasOwn(orders, observer.id) ? orders[observer.id] : undefined;
    return order ? alarmed(observer, order, state.pool.total) : observer;
  });
  const changed = observers.filter((observer, index) => observer !== state.observers[index]);
  if (changed.length === 0) return undefined;
  const calmed = changed.filter(
    ({ id, toppled, asked }) => !toppled && !asked && state.question?.askers.includes(id),
  );
  return {
    state: calmed.map(({ id }) => id).reduce(withoutAsker, { ...state, observers }),
    event: retracts ? { type: "looked" } : { type: "alarmed", who: changed.map(({ id }) => id) },
    automatic: true,
  };
}

function alarmed(old: Observer, order: Order, poolTotal: number): Observer {
  const observer = order.level === undefined ? old : atLevel(old, order.level, poolTotal);
  const learns = order.told && (observer.bracket !== "exposed" || observer.toppled);
  return learns ? { ...observer, bracket: "exposed", toppled: undefined } : observer;
}

/** A level that is taken back also takes back the exposure, or the question, that it alone caused. */
function atLevel(old: Observer, level: NonNullable<Order["level"]>, poolTotal: number): Observer {
  if (level === (old.level ?? "calm")) return old;
  const threshold = old.threshold - wariness(old.level) + wariness(level);
  const observer = { ...old, level: level === "calm" ? undefined : level, threshold };
  const bracket = bracketOf(observer, poolTotal);
  if (bracket === "exposed") {
    const held = old.bracket !== "exposed" && bracketOf(old, poolTotal) !== "exposed";
    return held ? { ...observer, toppled: true } : observer;
  }
  if (!old.toppled) return observer;
  return {
    ...observer,
    bracket,
    toppled: undefined,
    asked: old.bracket === "exposed" ? old.asked : undefined,
  };
}
