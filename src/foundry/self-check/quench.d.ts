/** The little that the self-check uses of Quench, and of the Mocha and Chai that it hands over. */
import type {} from "@league-of-foundry-developers/foundry-vtt-types/configuration";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** The types package lacks it. */
      moveToken: (token: TokenDocument) => void;
      quenchReady: (quench: Quench) => void;
    }
  }
}

declare global {
  interface Quench {
    registerBatch(
      key: string,
      batch: (context: Quench.Context) => void,
      options: { displayName: string },
    ): void;
  }

  namespace Quench {
    interface Context {
      readonly describe: (title: string, suite: (this: { timeout(ms: number): void }) => void) => void;
      readonly it: (title: string, test: (this: { skip(): never }) => Promise<void>) => void;
      readonly before: (hook: () => Promise<void>) => void;
      readonly after: (hook: () => Promise<void>) => void;
      readonly assert: Assert;
    }

    interface Assert {
      isOk(value: unknown, message?: string): void;
      strictEqual(actual: unknown, expected: unknown, message?: string): void;
      deepEqual(actual: unknown, expected: unknown, message?: string): void;
    }
  }
}
