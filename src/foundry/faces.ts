import { samePerson, type Identity, type StoredPerson } from "../engine/people.ts";
import { actorAt, actorUuidOf, flagOf, isPlayerCharacter, tokenAt } from "./documents.ts";
import { LOOK_PATHS, layersIn, lookOf, putOn, takeOff, type Dressed, type Look } from "./face-layers.ts";
import { notify, t } from "./i18n.ts";

export interface WantedFace {
  readonly ruse: string;
  readonly wearer: Identity;
  /** Whose name and picture the token shows. Undefined gives it its own back. */
  readonly face: Pick<StoredPerson, "id" | "name" | "img" | "token" | "actor"> | undefined;
  /** Players may not see the wearer's own face yet, so the token is hidden when it gets that back. */
  readonly secret: boolean;
}

/**
 * Makes the world's tokens show a ruse's face, or no longer show it. It is safe to repeat: a token keeps what
 * the face covers in a flag, which is written with the face and goes with it through a teleport or a copy.
 */
export async function syncFace({ ruse, wearer, face, secret }: WantedFace): Promise<void> {
  for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.contents)) {
    const worn = dressOf(token).layers.find((layer) => layer.ruse === ruse);
    if (worn ? worn.face === face?.id : !face || !isWearer(token, wearer)) continue;
    const shows = face && (await lookFor(face));
    const bare = takeOff(dressOf(token), ruse);
    await dress(token, face && shows ? putOn(bare, { ruse, face: face.id, shows }) : bare, secret);
  }
}

export const rusesWorn = (token: TokenDocument): string[] => dressOf(token).layers.map(({ ruse }) => ruse);

/** For a token that has come back with the face of a ruse that is archived or gone. */
export async function dropFace(token: TokenDocument, ruse: string): Promise<void> {
  await dress(token, takeOff(dressOf(token), ruse), !isPlayerCharacter(token.actor));
}

function dressOf(token: TokenDocument): Dressed {
  return { look: lookOf(token._source), layers: layersIn(flagOf(token, "faces")) };
}

/** The wearer's own token, or a linked one on a scene that is in play. */
function isWearer(token: TokenDocument, wearer: Identity): boolean {
  if (token === tokenAt(wearer.token)) return true;
  const inPlay = token.parent?.active === true || token.parent?.isView === true;
  const actor = inPlay && token.actorLink ? token.actor : null;
  return actor !== null && samePerson(wearer, { token: token.uuid, actor: actorUuidOf(actor) });
}

async function lookFor({ name, img, token, actor }: NonNullable<WantedFace["face"]>): Promise<Look> {
  const model = actorAt(actor);
  const source = (tokenAt(token) ?? model?.prototypeToken)?.toObject();
  // Whoever was deleted has left only the picture that the ruse keeps.
  if (!source) return { name, picture: img ?? CONST.DEFAULT_TOKEN, ringPicture: null };
  const look = { ...lookOf(source), name };
  if (tokenAt(token) || !model?.prototypeToken.randomImg) return look;
  const [picture = model.img] = await model.getTokenImages();
  return { ...look, picture: picture ?? null };
}

async function dress(token: TokenDocument, { look, layers }: Dressed, secret: boolean): Promise<void> {
  const before = lookOf(token._source);
  const changed = Object.entries(LOOK_PATHS).filter(([key]) => look[key] !== before[key]);
  const hide = secret && layers.length === 0 && changed.length > 0 && !token.hidden;
  const changes: Record<string, unknown> = {
    ...Object.fromEntries(changed.map(([key, path]) => [path, look[key]])),
    ...(hide && { hidden: true }),
    "flags.brazen.faces": layers,
  };
  // An animation would fade from one face to the other, and show the true one before the token is hidden.
  await token.update(changes, { animate: false });
  if (hide) notify("info", t("Face.hidden", { name: token.name }));
}
