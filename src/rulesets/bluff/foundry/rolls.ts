import { ask } from "../../../foundry/requests.ts";

type Command = { readonly type: string } & Record<string, unknown>;

export function sendRolled<T>(
  _view: unknown,
  command: Command,
  send: (command: Command) => Promise<T>,
): Promise<T> {
  return send(command);
}

export function startBluff(terms: Record<string, unknown>, { attended = true } = {}): Promise<string> {
  return ask({ kind: "bluff", command: { ...terms, type: "start" } }, { macro: !attended });
}
