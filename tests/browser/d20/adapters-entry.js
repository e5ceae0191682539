export * from "../../../src/foundry/faces.ts";
export * from "../../../src/foundry/sight.ts";
export * from "../../../src/foundry/turns.ts";
export * from "../../../src/foundry/world.ts";
