import * as v from "valibot";
import { expect, test } from "vitest";
import { optionsOf } from "../../src/runtime/api-options.ts";

const Deplete = v.partial(v.object({ dice: v.number(), method: v.string(), secret: v.boolean() }));

function refusal(options: object, schema = Deplete) {
  try {
    return optionsOf(schema, options);
  } catch ({ reason, details }) {
    return [reason, details];
  }
}

test.each([
  [{ hidden: true }, "secret"],
  [{ private: true }, "secret"],
  [{ whisper: ["gm"] }, "secret"],
  [{ secert: true }, "secret"],
  [{ Secret: true }, "secret"],
  [{ dices: 3 }, "dice"],
  [{ methode: "lowest" }, "method"],
])("%j is refused, and names %s", (options, meant) => {
  expect(refusal(options)).toEqual(["unknownOption", { option: Object.keys(options)[0], meant }]);
});

test.each(["hidden", "flavor"])("%s, which is like no option, is refused with the options", (option) => {
  expect(refusal({ [option]: true }, v.omit(Deplete, ["secret"]))).toEqual([
    "noSuchOption",
    { option, known: "dice, method" },
  ]);
});

test("null and undefined are left out, unless the option takes null", () => {
  const schema = v.object({ dice: v.optional(v.number()), face: v.nullish(v.string()) });
  expect(optionsOf(schema, { dice: null, face: null, other: undefined })).toEqual({ face: null });
});
