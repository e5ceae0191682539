/** An item of one of a game system's own types. */
export async function addItem(actor: Actor, item: Item.CreateData): Promise<void> {
  await actor.createEmbeddedDocuments("Item", [item]);
}
