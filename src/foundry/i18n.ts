import { Refusal, type Details } from "../rules/refusal.ts";

/** While `phrase` is set, words are left for each reader to put into their own language. */
export const deferring: { phrase?: ((key: string, details: Details) => string) | undefined } = {};

/** The sentence at `BRAZEN.<key>`, as plain text: it is not escaped. */
export function t(key: string, details: Details = {}): string {
  if (deferring.phrase) return deferring.phrase(key, details);
  // Foundry's own `format` would do, but for printing "undefined" where a translation names too much.
  return game.i18n
    .localize(`BRAZEN.${key}`)
    .replace(/\{(\w+)\}/g, (placeholder, name: string) => String(details[name] ?? placeholder));
}

/** The sentence under `<key>` for this count's plural category, or else `<key>.other`, with `{count}` filled in. */
export function counted(key: string, count: number, details: Details = {}): string {
  if (deferring.phrase) return deferring.phrase(key, { ...details, "#": count });
  const form = `${key}.${(formats.plural ??= new Intl.PluralRules(game.i18n.lang)).select(count)}`;
  const filled = { ...details, count: number(count) };
  const text = t(form, filled);
  return text === `BRAZEN.${form}` ? t(`${key}.other`, filled) : text;
}

/** Making one takes longer than wording a whole card. A change of language reloads the page. */
const formats: { number?: Intl.NumberFormat; list?: Intl.ListFormat; plural?: Intl.PluralRules } = {};

export function number(value: number): string {
  return (formats.number ??= new Intl.NumberFormat(game.i18n.lang)).format(value);
}

/** With a true minus sign. */
export function withMinus(value: number | string): string {
  return String(value).replace("-", "−");
}

export function signed(value: number): string {
  return value < 0 ? withMinus(value) : `+${value}`;
}

export function listed(names: readonly string[]): string {
  if (deferring.phrase) return deferring.phrase("", Object.fromEntries(names.entries()));
  return (formats.list ??= game.i18n.getListFormatter({ style: "long", type: "conjunction" })).format(names);
}

/** With more names than this, a sentence says "and 5 more". */
const MOST_NAMED = 6;

export function named(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  return listed(rest > 1 ? [...names.slice(0, MOST_NAMED), t("More", { count: rest })] : names);
}

/** What to tell the user of something thrown. A bug also goes to the console. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return t(`Refusal.${error.reason}`, error.details);
  console.error(error);
  return t("Refusal.fault");
}

/** A refusal leaves the API as an `Error` in the user's language, with its id as `reason`. */
export function apiError(refusal: Refusal): Error {
  return Object.assign(new Error(explain(refusal)), { reason: refusal.reason });
}

/** Foundry's notifications are HTML, and ours may quote a name. An error stays until it is dismissed. */
export function notify(type: "info" | "warning" | "error", text: string): void {
  const show = type === "warning" ? "warn" : type;
  ui.notifications[show](foundry.utils.escapeHTML(text), { permanent: type === "error", console: false });
}

export function warn(error: unknown): void {
  notify("warning", explain(error));
}

/** For work that nothing awaits, such as a hook's. */
export function runInBackground(work: Promise<unknown> | undefined): void {
  work?.catch(warn);
}

/** For what goes wrong in the referee's own work: a refusal is for the user, and a bug for the console. */
export function onError(error: unknown): void {
  if (error instanceof Refusal) warn(error);
  else console.error(error);
}
