import { createStore, type StoreApi } from "zustand";
import { createUploads, type Uploads } from "@/features/media/useUploads";
import type { Post, Upload } from "@/lib/api/types";
import { draftKey } from "@/lib/auth/me";

type Kept = {
  text: string;
  replyPolicy: Post["replyPolicy"];
  /** The last request whose fate may be unknown. Sending the same again uses the same key. */
  attempt?: { key: string; request: string };
};

export type Draft = {
  fields: StoreApi<Kept & { sending?: boolean; error?: Error }>;
  uploads: StoreApi<Uploads>;
};

export const blank: Kept = { text: "", replyPolicy: "everyone", attempt: undefined };

const drafts = new Map<string, Draft>();

/** The unsent post of one context, such as a reply to one post. Every composer for it, in any tab, shows the same. */
export function draftFor(context: string): Draft {
  const key = draftKey(`post.${context}`);
  const draft = drafts.get(key) ?? open(key);
  drafts.set(key, draft);
  return draft;
}

function open(key: string): Draft {
  const fields: Draft["fields"] = createStore(() => blank);
  const uploads = createUploads(4);
  let loading = false;

  function load(): void {
    loading = true;
    try {
      const { media = [], ...kept }: Partial<Kept> & { media?: Upload[] } = JSON.parse(
        localStorage.getItem(key) ?? "{}",
      );
      fields.setState({ ...blank, ...kept });
      uploads.getState().restore(media);
    } catch {
      // What cannot be read is no draft.
    }
    loading = false;
  }

  function save(): void {
    if (loading) return;
    const { text, replyPolicy, attempt } = fields.getState();
    const media = uploads.getState().items.flatMap((item) => item.upload ?? []);
    try {
      if (text || media.length > 0) localStorage.setItem(key, JSON.stringify({ text, replyPolicy, attempt, media }));
      else localStorage.removeItem(key);
    } catch {
      // With the storage full, the draft lasts as long as the page.
    }
  }

  load();
  fields.subscribe(save);
  uploads.subscribe(save);
  addEventListener("storage", (event) => event.key === key && load());
  return { fields, uploads };
}
