/** A request that would exceed one of these is refused. */
export const LIMITS = {
  dice: 200,
  companions: 8,
  assets: 20,
  observers: 500,
  steps: 5000,
  text: 500,
} as const;
