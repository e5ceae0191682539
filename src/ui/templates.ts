export function templatePath(name: string): string {
  return `modules/brazen/templates/${name}.hbs`;
}

const SHARED = [
  "parts/heading",
  "parts/buttons",
  "parts/figure",
  "parts/roster",
  "parts/die",
  "parts/field",
  "parts/tick",
];

const loading = new Map<string, Promise<Handlebars.TemplateDelegate>>();

/** Fetches a template once, and makes it usable as `{{> brazen/<name>}}`. */
export function loadTemplate(name: string): Promise<Handlebars.TemplateDelegate> {
  const known = loading.get(name);
  if (known) return known;
  // Foundry's `loadTemplates` gives no name to a template that it has already fetched as a window's part.
  const loaded = foundry.applications.handlebars.getTemplate(templatePath(name)).then((template) => {
    Handlebars.registerPartial(`brazen/${name}`, template);
    return template;
  });
  loading.set(name, loaded);
  loaded.catch(() => loading.delete(name));
  return loaded;
}

/** These templates, and the parts that every screen shares. */
export async function loadPartials(names: readonly string[]): Promise<void> {
  await Promise.all([...SHARED, ...names].map(loadTemplate));
}
