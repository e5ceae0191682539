import { inertHTML } from "../chat.ts";
import { t } from "../i18n.ts";
import { callUntyped, heard, needed, skipUnless, type Checks } from "./check.ts";
import { throwawayMessage } from "./throwaway.ts";

export const CHAT_CHECKS: Checks = {
  async whisper(assert) {
    const message = await throwawayMessage("<p>1</p>");
    assert.deepEqual([...message.whisper], [game.user.id]);
    assert.deepEqual([message.visible, message.rolls.length, message.speaker.actor], [true, 0, null]);
    assert.deepEqual([message.alias, message.author?.id], [t("SelfCheck.throwaway"), game.user.id]);
  },
  async messageHook(assert) {
    const message = await throwawayMessage("<p>2</p>");
    const calls = await heard("renderChatMessageHTML", () => message.renderHTML());
    const html = calls.find(([drawn]) => drawn === message)?.[1];
    assert.strictEqual(html?.querySelector(".message-content")?.textContent.trim(), "2");
  },
  async inertText(assert) {
    const typed = "<b>a</b> [[1d6]] [[/r 1d6]] @UUID[Actor.a]{b} https://example.invalid www.example.invalid";
    const html = await (await throwawayMessage(inertHTML([typed]))).renderHTML();
    const content = needed(html.querySelector(".message-content"), "content");
    assert.strictEqual(content.querySelector("a, b")?.outerHTML, undefined);
    assert.strictEqual(content.textContent.replaceAll("\u2060", "").trim(), typed);
  },
  async command(assert) {
    // No such command exists, so Foundry would refuse it before it posted anything.
    const line = "/brazenselfcheck";
    const send = (): Promise<void> => callUntyped(ui.chat, "processMessage", line);
    const calls = await heard("chatMessage", send, (_log, message) => !message.includes(line));
    const typed = calls.map(([, message]) => message).join();
    assert.isOk([line, `<p>${line}</p>`].includes(typed), typed);
  },
  log(assert) {
    assert.isOk(document.querySelector(".chat-scroll .chat-log"));
  },
  async readers(assert) {
    skipUnless(game.user.isGM);
    const message = await throwawayMessage("<p>3</p>");
    const id = message.id;
    // The second id is nobody's, so that no other user is shown the whisper.
    const whisper = [game.user.id, foundry.utils.randomID()];
    await ChatMessage.updateDocuments([{ _id: id, whisper }]);
    assert.deepEqual([...message._source.whisper], whisper);
    await ChatMessage.deleteDocuments([id]);
    assert.strictEqual(game.messages.has(id), false);
  },
};
