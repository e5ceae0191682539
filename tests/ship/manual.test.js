import { expect, test } from "vitest";
import { renderPage } from "../../scripts/lib/manual.js";

const UUID = "Compendium.brazen.manual.JournalEntry.book";
const render = (markdown) => renderPage(markdown, { page: "bluff", pages: ["bluff", "cards"], uuid: UUID });
const inline = (markdown) => render(markdown).content.replace(/^<p>|<\/p>\n$/g, "");

test("the first heading names the page, and the others get anchors of Brazen's own", () => {
  expect(render("# Bluff & co\n## The GM's `word`")).toEqual({
    name: "Bluff & co",
    content: '<h2 id="brazen-bluff-the-gms-word">The GM&#39;s <code>word</code></h2>',
  });
});

test.each([
  ["[the `cards`](cards.md)", `@UUID[${UUID}.JournalEntryPage.brazencards00000]{the cards}`],
  ["[a](./cards.md#a-hand)", `@UUID[${UUID}.JournalEntryPage.brazencards00000#brazen-cards-a-hand]{a}`],
  ["[a](#odds)", `@UUID[${UUID}.JournalEntryPage.brazenbluff00000#brazen-bluff-odds]{a}`],
  ["[a](https://example.org/)", '<a href="https://example.org/">a</a>'],
  ["[`Sheet`](../src/rules/sheet.ts)", "<code>Sheet</code>"],
  ["[the API](api.md)", "the API"],
])("%s becomes a link that works in Foundry, or plain text", (markdown, html) => {
  expect(inline(markdown)).toBe(html);
});

test("an example of a roll or of a link stays an example", () => {
  expect(inline("`[[1d6]] @UUID[Actor.a]`")).toBe(
    "<code><span>[</span>[1d6]] <span>@</span>UUID[Actor.a]</code>",
  );
});

test("a picture, which does not ship, leaves nothing behind", () => {
  expect(render("![The sheet](pictures/sheet.png)").content.trim()).toBe("");
});
