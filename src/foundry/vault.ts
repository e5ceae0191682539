/** Seals the GMs' facts where the world asks for it. */
export const vault = {
  /** In `init`. `onChange` is called whenever this tab can read more or less than before. */
  register(onChange: () => void): void {
    void onChange;
  },
  /** Resolves once this tab has taken up the key that its browser keeps, if any. */
  ready: (): Promise<void> => Promise.resolve(),
  /** The world seals its secrets, and this tab cannot. */
  locked: (): boolean => false,
  /** Undefined while the world does not seal. */
  seal: (text: string): string | undefined => (void text, undefined),
  /** Undefined without the passphrase. */
  unseal: (sealed: string): string | undefined => (void sealed, undefined),
};
