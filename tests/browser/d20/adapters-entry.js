export * from "../../../src/foundry/skill-rolls.ts";
export * from "../../../src/foundry/faces.ts";
export * from "../../../src/foundry/names.ts";
export * from "../../../src/foundry/sight.ts";
export * from "../../../src/foundry/turns.ts";
export * from "../../../src/foundry/world.ts";
