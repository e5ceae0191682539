// Makes the pictures in docs/pictures on the stand-in host: all of them, or those of the scenes that are named.
import { join } from "node:path";
import sharp from "sharp";
import { SWADE, TOWN } from "../tests/browser/support/brazen.js";
import { startTable } from "../tests/browser/support/table.js";
import { ensureBuilt } from "./lib/built.js";
import { heist } from "./lib/pictures/heist.js";
import { cards, d20, disguise } from "./lib/pictures/stills.js";
import { ROOT } from "./lib/run.js";

const SCENES = {
  heist: { play: heist, world: { system: "dnd5e", practice: true }, viewport: { width: 1440, height: 900 } },
  d20: { play: d20, world: { system: "dnd5e" } },
  disguise: { play: disguise, world: SWADE },
  cards: { play: cards, world: TOWN },
};

/** Tokens glide, and cards and badges follow a step by a moment. */
const SETTLING_MS = 1500;
const MOVING_WIDTH = 1200;

/** Of a page, as far as `width`, or of one element. */
async function photograph(subject, { width } = {}) {
  const page = subject.page?.() ?? subject;
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLING_MS);
  const clip = width && { x: 0, y: 0, width, height: page.viewportSize().height };
  return subject.screenshot({ clip, style: "#notifications, #tooltip { display: none }" });
}

async function save(image, name) {
  const path = join(ROOT, "docs/pictures", name);
  const { size } = await image.toFile(path);
  console.log(`${path}: ${Math.round(size / 1024)} KB`);
}

const CAPTION_HEIGHT = 52;

/** A strip of text, drawn over the page for a moment so that it has the page's font. */
async function captionOf(page, text) {
  const strip = await page.evaluateHandle(
    ([textContent, height]) => {
      const strip = Object.assign(document.createElement("div"), { textContent });
      strip.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9999; background: #14111c; color: #ffe2a8;
        font-size: 26px; line-height: ${height}px; text-align: center`;
      return document.body.appendChild(strip);
    },
    [text, CAPTION_HEIGHT],
  );
  const image = await strip.screenshot();
  await strip.evaluate((element) => element.remove());
  return image;
}

/** A scene is played with `seat(name)`, `still(name, subject)` and `frame(page, ms, caption)`. Its frames make one GIF. */
async function make(name, { play, world, viewport = { width: 1500, height: 800 } }) {
  const table = await startTable({ ...world, seed: 1 });
  const [frames, delay] = [[], []];
  async function frame(page, ms, text) {
    const screen = sharp(await photograph(page)).extend({ bottom: CAPTION_HEIGHT });
    const whole = await screen
      .composite([{ input: await captionOf(page, text), gravity: "south" }])
      .toBuffer();
    frames.push(await sharp(whole).resize(MOVING_WIDTH).toBuffer());
    delay.push(ms);
  }
  const still = async (file, ...subject) =>
    save(sharp(await photograph(...subject)).png({ palette: true }), `${file}.png`);
  try {
    await play({ seat: (seat) => table.seat(seat, { viewport }), still, frame });
    const options = { delay, dither: 0, interFrameMaxError: 6 };
    if (frames.length > 0)
      await save(sharp(frames, { join: { animated: true } }).gif(options), `${name}.gif`);
  } finally {
    await table.close();
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
const unknown = names.find((name) => !Object.hasOwn(SCENES, name));
if (unknown) {
  console.error(`There is no scene called "${unknown}". Choose among: ${Object.keys(SCENES).join(", ")}.`);
  process.exit(1);
}
ensureBuilt();
for (const name of names) await make(name, SCENES[name]);
