export function templatePath(name: string): string {
  return `modules/brazen/templates/${name}.hbs`;
}

const SHARED = [
  "card",
  "parts/heading",
  "parts/buttons",
  "parts/figure",
  "parts/roster",
  "parts/die",
  "parts/field",
  "parts/tick",
];

const loading = new Map<string, Promise<unknown>>();

/** Makes these templates, and the parts that every screen shares, usable as `{{> brazen/<name>}}`. */
export async function loadPartials(names: readonly string[]): Promise<void> {
  const load = (name: string): Promise<unknown> => {
    const loaded =
      loading.get(name) ??
      foundry.applications.handlebars.loadTemplates({ [`brazen/${name}`]: templatePath(name) });
    loading.set(name, loaded);
    loaded.catch(() => loading.delete(name));
    return loaded;
  };
  await Promise.all([...SHARED, ...names].map(load));
}
