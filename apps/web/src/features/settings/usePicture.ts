import { useEffect, useState } from "react";
import { uploadFile } from "@/features/media/upload";

export const pictureTypes = ["image/jpeg", "image/png", "image/webp"];

type Change = { url: string | null; mediaId: string | null };

export type Picture = {
  /** What to show: the file on its way, the unsaved choice, or else the saved picture. */
  url: string | null;
  /** What to save. It is undefined for no change, and null to remove the picture. */
  mediaId: string | null | undefined;
  uploading: boolean;
  error: string | undefined;
  choose: (file: File) => void;
  remove: () => void;
  reset: () => void;
};

/** An avatar or banner being edited. A file that fails leaves the earlier choice in place. */
export function usePicture(savedUrl: string | null): Picture {
  const [change, setChange] = useState<Change>();
  const [sending, setSending] = useState<{ file: File; url: string }>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    if (!sending) return;
    const stop = new AbortController();
    let kept = false;
    uploadFile(sending.file, { signal: stop.signal }).then(
      (upload) => {
        if (stop.signal.aborted) return;
        kept = upload.type === "image";
        settle(kept ? { url: sending.url, mediaId: upload.id } : "Choose a picture that does not move.");
      },
      (failure: Error) => stop.signal.aborted || settle(failure.message),
    );
    function settle(outcome: Change | string): void {
      if (typeof outcome === "string") setError(outcome);
      else setChange(outcome);
      setSending(undefined);
    }
    return () => {
      stop.abort();
      if (!kept) URL.revokeObjectURL(sending.url);
    };
  }, [sending]);

  useEffect(() => () => void (change?.url && URL.revokeObjectURL(change.url)), [change]);

  function set(next: Change | undefined): void {
    setChange(next);
    setSending(undefined);
    setError(undefined);
  }

  return {
    url: sending?.url ?? (change ? change.url : savedUrl),
    mediaId: change?.mediaId,
    uploading: sending !== undefined,
    error,
    choose: (file) => {
      const fits = pictureTypes.includes(file.type);
      setError(fits ? undefined : "Choose a JPEG, PNG or WebP picture.");
      if (fits) setSending({ file, url: URL.createObjectURL(file) });
    },
    remove: () => set(savedUrl ? { url: null, mediaId: null } : undefined),
    reset: () => set(undefined),
  };
}
