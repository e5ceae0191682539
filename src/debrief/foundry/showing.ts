import * as v from "valibot";
import { jsonOption } from "../../engine/option.ts";
import { Whole } from "../../engine/schemas.ts";
import { t } from "../../foundry/i18n.ts";
import { readOption, writeOption } from "../../foundry/settings.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Material, Secrets } from "../model/people.ts";
import { StorySchema } from "../model/story.ts";
import { tellStory } from "../model/telling.ts";
import { PLACE, SHOWING } from "./options.ts";
import { asPhrases, parseInOwnWords } from "./phrases.ts";

/** `by` is the GM who opened it. */
const ShowingSchema = v.object({ id: v.string(), by: v.string(), story: StorySchema });
export type Showing = v.InferOutput<typeof ShowingSchema>;

/** `call` goes up when the GM opens the window again for those who closed it. */
const PlaceSchema = v.object({ id: v.string(), step: Whole, call: Whole });
export type Place = v.InferOutput<typeof PlaceSchema>;

/** In this user's language. */
export function readShowing(): Showing | undefined {
  const text = readOption(SHOWING);
  const { success, output } = v.safeParse(ShowingSchema, text && parseInOwnWords(text));
  return success ? output : undefined;
}

export function readPlace({ id, story }: Showing): Place {
  const place = readOption(jsonOption(PLACE.key, v.optional(PlaceSchema), undefined));
  return place?.id === id && story.steps[place.step] ? place : { id, step: 0, call: 0 };
}

/** Every client gets a world setting, also after a reload. So it holds the story, and never what that was made from. */
export async function show(material: Material, secrets: Secrets): Promise<void> {
  const story = asPhrases(() => tellStory(material, secrets, t));
  if (story.lines.length === 0) refuse("nothingToDebrief");
  await writeOption(SHOWING, JSON.stringify({ id: foundry.utils.randomID(), by: game.user.id, story }));
}

export const moveTo = (place: Place): Promise<void> => writeOption(PLACE, JSON.stringify(place));

export const endShowing = (): Promise<void> => writeOption(SHOWING, "");
