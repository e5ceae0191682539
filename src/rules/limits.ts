/** Past one of these a request is refused by name, and nothing changes. */
export const LIMITS = { dice: 200, observers: 500, steps: 5000, text: 500 } as const;
