import type { DisplayPerson } from "../../engine/people.ts";
import { placedTokens, tokenAt, uuidOf } from "../../foundry/documents.ts";
import { viewsOf } from "../../foundry/store.ts";
import type { Band } from "../../runtime/presenter.ts";
import { readingsOf, ruleSetOf } from "../../runtime/registry.ts";
import { heldStep } from "../rolling.ts";

const NAME = "brazen-badge";

/** The band that each badge shows, so that a step redraws only those that changed. */
const shown = new WeakMap<object, string>();

/** The token width that each badge was last fitted to. */
const fitted = new WeakMap<object, number>();

/**
 * By token: its band in the newest running ruse that this user may know it in. Undefined while 3D dice are in
 * the air, since the badges would give their result away.
 */
async function bandsByToken(): Promise<Map<string, Band> | undefined> {
  const bands = new Map<string, Band>();
  for (const { kind } of readingsOf()) {
    const running = (): ReturnType<typeof viewsOf> =>
      viewsOf(kind).filter(({ status }) => status === "running");
    if (running().length === 0) continue;
    const presenter = await ruleSetOf(kind.name).presenter();
    for (const view of running()) {
      if (heldStep(view.id)) return undefined;
      const known = presenter.bands(view);
      for (const observer of view.observers) {
        const band = known.find(({ id }) => id === presenter.bandOf(observer, view));
        const token = band && tokenOf(observer);
        if (band && token) bands.set(token, band);
      }
    }
  }
  return bands;
}

/** The token that he was met as. For a GM, who knows his actor, a linked NPC's one token on another scene too. */
function tokenOf(observer: DisplayPerson): string | undefined {
  const met = tokenAt(observer.token);
  if (met?.parent?.isView) return met.uuid;
  return uuidOf(foundry.utils.getProperty(observer, "secrets.actor"));
}

/** A badge is a child of its token, so it moves and hides with it. */
export async function drawBadges(): Promise<void> {
  const bands = await bandsByToken();
  if (!bands) return;
  const looks = new Map<string, Look>();
  for (const band of bands.values()) if (!looks.has(band.label)) looks.set(band.label, await lookOf(band));
  for (const token of placedTokens()) {
    const band = bands.get(token.document.uuid);
    const old = token.getChildByName(NAME);
    if (old && shown.get(old) === band?.label) continue;
    old?.destroy({ children: true });
    const look = band && looks.get(band.label);
    if (!look) continue;
    shown.set(token.addChild(badge(band.label, look)), band.label);
    fit(token);
  }
  followSizes(bands.size > 0);
}

let sizeHook: number | undefined;

/** A resized token is refreshed and not drawn anew. That hook fires in each frame of a move, so it is off when idle. */
function followSizes(wanted: boolean): void {
  if (wanted) {
    sizeHook ??= Hooks.on("refreshToken", fit);
  } else if (sizeHook !== undefined) {
    Hooks.off("refreshToken", sizeHook);
    sizeHook = undefined;
  }
}

/** A badge is drawn large and scaled down, so that it stays sharp when the map is zoomed in. */
function fit(token: foundry.canvas.placeables.Token): void {
  const drawn = token.getChildByName<PIXI.Container>(NAME);
  if (!drawn || fitted.get(drawn) === token.w) return;
  fitted.set(drawn, token.w);
  drawn.scale.set(1);
  drawn.scale.set(Math.min((token.w * 1.15) / drawn.width, token.w / 180));
  drawn.position.set((token.w - drawn.width) / 2, -drawn.height / 2);
}

interface Look {
  readonly glyph: string;
  readonly font: string;
  readonly colour: string;
}

const known = new Map<string, Look>();

/** Asks the style sheets, since the icon font's name and glyphs differ between versions of Foundry. */
async function lookOf({ icon, tone }: Band): Promise<Look> {
  const className = `brazen fa-solid ${icon} tone-${tone}`;
  const cached = known.get(className);
  if (cached) return cached;
  const probe = document.body.appendChild(
    Object.assign(document.createElement("i"), { className, hidden: true }),
  );
  const { content, fontFamily } = getComputedStyle(probe, "::before");
  const colour = getComputedStyle(probe).getPropertyValue("--brazen-tone").trim();
  probe.remove();
  const look = { glyph: /"(.)/u.exec(content)?.[1] ?? "", font: fontFamily, colour: colour || "#444444" };
  await document.fonts.load(`900 16px ${look.font}`, look.glyph);
  known.set(className, look);
  return look;
}

function badge(label: string, { glyph, font, colour }: Look): PIXI.Container {
  const style = { fill: "#ffffff", fontSize: 32 };
  const fontFamily = font.split(",").map((family) => family.trim().replaceAll('"', ""));
  const icon = new PIXI.Text(glyph, { ...style, fontFamily, fontWeight: "900" });
  const word = new PIXI.Text(label, { ...style, fontFamily: "Signika" });
  icon.anchor.set(0, 0.5);
  word.anchor.set(0, 0.5);
  icon.position.set(14, 22);
  word.position.set(icon.x + icon.width + 8, 22);
  const width = word.x + word.width + 14;
  const plate = new PIXI.Graphics()
    .lineStyle(2, 0xffffff)
    .beginFill(colour)
    .drawRoundedRect(0, 0, width, 44, 22);

  const container = new PIXI.Container();
  container.name = NAME;
  container.addChild(plate, icon, word);
  return container;
}
