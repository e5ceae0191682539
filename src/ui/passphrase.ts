import { notify, t } from "../foundry/i18n.ts";
import { SHORTEST_PASSPHRASE, setPassphrase, unlock } from "../foundry/passphrase.ts";
import { hasPassphrase } from "../foundry/keyring.ts";
import { vault } from "../foundry/vault.ts";
import { refuse } from "../rules/refusal.ts";
import { Prompt } from "./windows/prompt.ts";

const field = (name: string): { name: string; label: string; password: true; wide: true } => ({
  name,
  label: t(`Sealing.${name}`),
  password: true,
  wide: true,
});

/** A world with no passphrase is locked only where the server keeps no key, so it asks for a new one. */
export function askToEnter(): Promise<void> {
  if (!hasPassphrase()) return askToSet();
  return new Prompt({
    id: "enter-passphrase",
    title: t("Sealing.enter.title"),
    helpPage: "trust",
    hint: t("Sealing.enter.hint"),
    fields: [field("passphrase")],
    submit: { label: t("Sealing.enter.submit"), icon: "fa-unlock" },
    async send(fields) {
      await unlock(fields.text("passphrase"));
      if (vault.locked()) refuse("olderPassphrase");
      notify("info", t("Sealing.enter.done"));
    },
  }).show();
}

export function askToSet(): Promise<void> {
  const first = !hasPassphrase();
  return new Prompt({
    id: "set-passphrase",
    title: t("Sealing.set.title"),
    helpPage: "trust",
    hint: t(`Sealing.set.${first ? (vault.locked() ? "noFile" : "first") : "again"}`, {
      min: SHORTEST_PASSPHRASE,
    }),
    fields: [field("passphrase"), field("repeat")],
    submit: { label: t("Sealing.set.submit"), icon: "fa-key" },
    async send(fields) {
      // Each GM who is online is asked, and the second must not undo the first unawares.
      if (first && hasPassphrase()) refuse("passphraseTaken");
      if (fields.text("passphrase") !== fields.text("repeat")) refuse("passphrasesDiffer");
      await setPassphrase(fields.text("passphrase"));
      notify("info", t("Sealing.set.done"));
    },
  }).show();
}

/** This tab is no longer locked out, so nothing need be entered. */
export async function dismiss(): Promise<void> {
  for (const which of ["enter", ...(hasPassphrase() ? [] : ["set"])])
    await foundry.applications.instances.get(`brazen-prompt-${which}-passphrase`)?.close();
}
