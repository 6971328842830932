/** Passes every object within `value` through `visit`. What did not change keeps its identity, and so is not drawn again. */
export function replaceDeep(value: unknown, visit: (node: object) => object): unknown {
  if (typeof value !== "object" || value === null) return value;
  let node = value as Record<string, unknown>;
  for (const [key, child] of Object.entries(value)) {
    const next = replaceDeep(child, visit);
    if (next === child) continue;
    if (node === value) node = (Array.isArray(value) ? [...value] : { ...value }) as typeof node;
    node[key] = next;
  }
  return visit(node);
}
