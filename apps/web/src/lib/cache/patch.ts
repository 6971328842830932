import type { Author, Post, Profile } from "@/lib/api/types";
import { queryClient } from "./queryClient";
import { replaceDeep } from "./replaceDeep";

/** Changes a post wherever it is cached: in lists, threads, reposts, quotes and notifications. */
export function patchPost(id: string, change: (post: Post) => object): void {
  patchAll((node) => (has(node, id, "replyPolicy") ? change(node as Post) : node));
}

/** Changes a user's profile wherever it is cached, the viewer's own account included. */
export function patchProfile(id: string, change: (profile: Profile) => Profile): void {
  patchAll((node) => (has(node, id, "bio") ? change(node as Profile) : node));
}

/** Changes a user's name and picture wherever they are cached. */
export function patchAuthor(id: string, fields: Partial<Author>): void {
  patchAll((node) => (has(node, id, "displayName") ? { ...node, ...fields } : node));
}

/** Passes every cached object through `visit`. A patch does not make old data count as fresh. */
export function patchAll(visit: (node: object) => object): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    const data = replaceDeep(query.state.data, visit);
    if (data !== query.state.data) query.setState({ data });
  }
}

function has(node: object, id: string, field: string): boolean {
  return "id" in node && node.id === id && field in node;
}
