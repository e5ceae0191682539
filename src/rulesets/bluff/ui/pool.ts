import { counted, signed, t } from "../../../foundry/i18n.ts";
import { sum } from "../../../rules/dice/faces.ts";
import type { BluffView } from "../model/kind.ts";

type DieState = "held" | "apart" | "extra" | "check" | "taken";

interface Die {
  readonly face: number;
  readonly state: DieState;
  readonly label: string;
}

/** More dice than this are shown as one of each face, with a count. */
const MOST_LAID_OUT = 14;

/** For `parts/die`. */
export function die(face: number, state: DieState, name = ""): Die {
  return { face, state, label: t(`Bluff.Die.${state}`, { face, name }) };
}

function laidOut(faces: readonly number[], state: DieState): (Die & { times?: number })[] {
  if (faces.length <= MOST_LAID_OUT) return faces.map((face) => die(face, state));
  return [...new Set(faces)].map((face) => ({
    ...die(face, state),
    times: faces.filter((each) => each === face).length,
  }));
}

/** For `bluff/pool`: the faces on the table and what was taken from them, which add up to the total. */
export function poolOf({
  pool,
  check,
  observers,
  status,
  secrecy,
  proposal,
  failure,
}: BluffView): object | undefined {
  if (proposal) return undefined;
  if (!pool) {
    const waits = failure?.move === "opening";
    const failed = check?.success === false && secrecy !== "veiled";
    return {
      unknown: !failed,
      rolled: failed ? check.faces.map((face) => die(face, "check")) : [],
      words: t(
        failed
          ? waits
            ? "Bluff.noPoolYet"
            : "Bluff.noPool"
          : status === "ended"
            ? "Bluff.neverShown"
            : `Bluff.Unknown.${secrecy}`,
      ),
    };
  }
  const apart = pool.faces[pool.apart ?? -1];
  const second = observers.find(({ extra }) => extra !== undefined);
  const points = pool.total - sum(pool.faces) + sum(pool.taken);
  return {
    known: true,
    total: pool.total,
    held:
      pool.held < pool.faces.length
        ? t("Bluff.Pool.heldOf", { held: pool.held, faces: pool.faces.length })
        : counted("Bluff.Pool.held", pool.held),
    dice: laidOut(pool.faces.filter((_, index) => index !== pool.apart).sort(), "held"),
    apart: apart === undefined ? undefined : die(apart, "apart"),
    taken: laidOut(pool.taken.toSorted(), "taken"),
    points:
      points === 0
        ? undefined
        : { value: signed(points), hint: t("Bluff.Pool.points", { points: signed(points) }) },
    extra:
      second?.extra === undefined
        ? undefined
        : { ...die(second.extra, "extra", second.label), name: second.label },
  };
}
