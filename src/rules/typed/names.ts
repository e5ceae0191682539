function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** Whether `name` is one of `wanted`, in any letter case, with or without a note in brackets after it. */
export function isNamed(name: string, ...wanted: (string | undefined)[]): boolean {
  const full = plainName(name);
  const bare = full.replace(/ ?[([{].*[)\]}]$/, "");
  return bare !== "" && wanted.some((one) => one !== undefined && [full, bare].includes(plainName(one)));
}
