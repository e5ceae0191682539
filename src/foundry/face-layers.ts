import * as v from "valibot";

const Value = v.nullable(v.union([v.string(), v.number(), v.boolean()]));

/** What a face changes on a token, with each one's path in the token's data. */
export const LOOK_PATHS = {
  name: "name",
  picture: "texture.src",
  scaleX: "texture.scaleX",
  scaleY: "texture.scaleY",
  ring: "ring.enabled",
  ringPicture: "ring.subject.texture",
  ringScale: "ring.subject.scale",
} as const;

const LookSchema = v.record(v.string(), Value);
/** By the keys of `LOOK_PATHS`. */
export type Look = v.InferOutput<typeof LookSchema>;

const LayerSchema = v.object({ ruse: v.string(), face: v.string(), shows: LookSchema, covers: LookSchema });
/** A face that one ruse has put on a token, and the look that the token had under it. */
export type Layer = v.InferOutput<typeof LayerSchema>;

/** A token's look, and the faces that it wears, the oldest first. */
export interface Dressed {
  readonly look: Look;
  readonly layers: Layer[];
}

/** Reads a token's flag `faces`. */
export function layersIn(flag: unknown): Layer[] {
  return v.is(v.array(LayerSchema), flag) ? flag : [];
}

export function putOn({ look, layers }: Dressed, layer: Omit<Layer, "covers">): Dressed {
  return { look: { ...look, ...layer.shows }, layers: [...layers, { ...layer, covers: look }] };
}

/** Gives back only what still shows this face, so that a change by someone else stays. */
export function takeOff({ look, layers }: Dressed, ruse: string): Dressed {
  const index = layers.findIndex((layer) => layer.ruse === ruse);
  const [gone, above] = [layers[index], layers[index + 1]];
  if (!gone) return { look, layers };
  const uncover = (over: Look): Look =>
    Object.fromEntries(
      Object.entries(over).map(([key, value]) => {
        const [shown, covered] = [gone.shows[key], gone.covers[key]];
        if (covered === undefined) return [key, value];
        // Foundry mirrors a token by the sign of its scale. She stays mirrored, at her own size.
        if (typeof shown === "number" && value === -shown) return [key, -Number(covered)];
        return [key, value === shown ? covered : value];
      }),
    );
  const rest = layers.filter((layer) => layer !== gone);
  if (!above) return { look: uncover(look), layers: rest };
  // A later face stays on, and now covers what this one did.
  return {
    look,
    layers: rest.map((layer) => (layer === above ? { ...layer, covers: uncover(layer.covers) } : layer)),
  };
}

/** The picture that a look shows. A dynamic ring can have one of its own. */
export function pictureOf({ picture, ring, ringPicture }: Look): string | undefined {
  const shown = (ring === true && ringPicture) || picture;
  return typeof shown === "string" ? shown : undefined;
}

/** The look in a token's or a prototype token's stored data. */
export function lookOf(source: object): Look {
  return Object.fromEntries(
    Object.entries(LOOK_PATHS).flatMap(([key, path]) => {
      const value = foundry.utils.getProperty(source, path);
      return v.is(Value, value) ? [[key, value]] : [];
    }),
  );
}
