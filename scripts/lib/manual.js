// Turns pages of docs/ into the pages of a journal, so that the manual is written once.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { ROOT } from "./run.js";

/** `openHelp` finds a page by the same rule. */
const pageId = (page) => `brazen${page}`.padEnd(16, "0");

/** The anchor that GitHub gives a heading, which is what links in docs/ use. */
const slugOf = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, "")
    .replaceAll(" ", "-");

/** With a prefix, since Foundry's own page has elements with ids such as `cards` and `settings`. */
const anchorOf = (page, slug) => `brazen-${page}-${slug}`;

const withoutTags = (html) => html.replace(/<[^>]*>/g, "");

/** Foundry would turn an example of a roll or of a link into a live one, unless an element breaks it up. */
const inert = (html) => html.replace(/\[(?=\[)|@(?=\w+\[(?!Compendium\.brazen\.))/g, "<span>$&</span>");

/** One page's title and HTML. `pages` are those in the journal, and `uuid` is the journal's. */
export function renderPage(markdown, { page, pages, uuid }) {
  let name = page;
  const renderer = {
    heading({ tokens, depth }) {
      const html = this.parser.parseInline(tokens);
      const text = this.parser.parseInline(tokens, this.parser.textRenderer);
      if (depth > 1) return `<h${depth} id="${anchorOf(page, slugOf(text))}">${html}</h${depth}>`;
      name = text;
      return "";
    },
    link({ href, tokens }) {
      if (/^https?:/.test(href)) return false;
      const label = this.parser.parseInline(tokens);
      const [path, slug] = href.split("#");
      const target = path === "" ? page : pages.find((each) => path.replace(/^\.\//, "") === `${each}.md`);
      // The rest of the repository does not ship with the module.
      if (!target) return label;
      const anchor = slug ? `#${anchorOf(target, slug)}` : "";
      return `@UUID[${uuid}.JournalEntryPage.${pageId(target)}${anchor}]{${withoutTags(label)}}`;
    },
    // Pictures show the screens, which a reader inside Foundry has before them.
    image: () => "",
  };
  const html = new Marked({ renderer }).parse(markdown);
  return { name, content: inert(html.replaceAll("<p></p>", "")) };
}

/** Replaces each name in a journal's `pages` with the page that docs/ has under it. */
export function fillManual(journal) {
  const fileOf = (page) => join(ROOT, "docs", `${page}.md`);
  const { pages } = journal;
  const uuid = `Compendium.brazen.manual.JournalEntry.${journal._id}`;
  journal.pages = pages.map((page, index) => {
    const { name, content } = renderPage(readFileSync(fileOf(page), "utf8"), { page, pages, uuid });
    return {
      _id: pageId(page),
      _key: `!journal.pages!${journal._id}.${pageId(page)}`,
      name,
      type: "text",
      title: { show: true, level: 1 },
      text: { format: 1, content },
      sort: (index + 1) * 100_000,
    };
  });
}
